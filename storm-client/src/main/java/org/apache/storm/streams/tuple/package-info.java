/** Typed groups of three to ten values. */
@NullMarked
package org.apache.storm.streams.tuple;

import org.jspecify.annotations.NullMarked;
