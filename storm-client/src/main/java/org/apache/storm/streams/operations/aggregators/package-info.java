/** Aggregators that are ready to use. */
@NullMarked
package org.apache.storm.streams.operations.aggregators;

import org.jspecify.annotations.NullMarked;
