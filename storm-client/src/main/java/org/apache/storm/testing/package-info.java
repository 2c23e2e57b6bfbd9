/** Spouts, bolts and parameters for tests that run a topology in a {@code LocalCluster}. */
@NullMarked
package org.apache.storm.testing;

import org.jspecify.annotations.NullMarked;
