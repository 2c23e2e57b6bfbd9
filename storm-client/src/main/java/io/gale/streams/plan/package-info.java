/** Turns the operations of the Streams API into bolts and groupings. */
@NullMarked
package io.gale.streams.plan;

import org.jspecify.annotations.NullMarked;
