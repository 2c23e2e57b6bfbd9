/** What {@code Testing} and the stock spouts and bolts are built on. */
@NullMarked
package io.gale.testing;

import org.jspecify.annotations.NullMarked;
