/** Files that the cluster keeps for topologies, and a program's access to them. */
@NullMarked
package org.apache.storm.blobstore;

import org.jspecify.annotations.NullMarked;
