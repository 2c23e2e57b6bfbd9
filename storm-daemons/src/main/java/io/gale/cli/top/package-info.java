/** {@code storm top}: a live table of a topology's figures. */
@NullMarked
package io.gale.cli.top;

import org.jspecify.annotations.NullMarked;
