/** Ways to turn a spout's tuples into values. */
@NullMarked
package org.apache.storm.streams.operations.mappers;

import org.jspecify.annotations.NullMarked;
