/** The cluster's store in ZooKeeper, and a ZooKeeper server for one machine. */
@NullMarked
package io.gale.zookeeper;

import org.jspecify.annotations.NullMarked;
