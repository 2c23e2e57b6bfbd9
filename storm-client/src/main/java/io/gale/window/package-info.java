/** Cuts a sequence of elements into windows, by count, by the clock or by event time. It knows no collector. */
@NullMarked
package io.gale.window;

import org.jspecify.annotations.NullMarked;
