/** How far each stream has come. It is kept in ZooKeeper as Storm keeps it, and outlives the topology. */
@NullMarked
package io.gale.trident.progress;

import org.jspecify.annotations.NullMarked;
