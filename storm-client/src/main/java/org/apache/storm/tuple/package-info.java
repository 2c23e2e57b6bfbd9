/** Tuples, their values and the names of their fields. */
@NullMarked
package org.apache.storm.tuple;

import org.jspecify.annotations.NullMarked;
