/** Builds a topology from operations on typed streams of values. */
@NullMarked
package org.apache.storm.streams;

import org.jspecify.annotations.NullMarked;
