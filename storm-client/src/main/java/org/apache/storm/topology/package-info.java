/** Builds a topology from spouts and bolts. */
@NullMarked
package org.apache.storm.topology;

import org.jspecify.annotations.NullMarked;
