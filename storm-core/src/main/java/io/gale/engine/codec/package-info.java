/** Tuples and acks as the bytes of a frame. */
@NullMarked
package io.gale.engine.codec;

import org.jspecify.annotations.NullMarked;
