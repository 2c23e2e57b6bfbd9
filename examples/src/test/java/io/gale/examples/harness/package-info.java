/** A cluster of real processes for tests, driven through {@code bin/storm}. */
@NullMarked
package io.gale.examples.harness;

import org.jspecify.annotations.NullMarked;
