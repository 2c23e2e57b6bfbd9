/** A topology with a bolt in Python. */
@NullMarked
package io.gale.examples.multilang;

import org.jspecify.annotations.NullMarked;
