/** Counts words with the Streams API. */
@NullMarked
package io.gale.examples.streams;

import org.jspecify.annotations.NullMarked;
