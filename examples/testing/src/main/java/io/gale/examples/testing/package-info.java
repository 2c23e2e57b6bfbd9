/** A topology to be tested. See docs/testing.md. */
@NullMarked
package io.gale.examples.testing;

import org.jspecify.annotations.NullMarked;
