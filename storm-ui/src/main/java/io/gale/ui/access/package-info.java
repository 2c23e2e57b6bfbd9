/** Who is asking, and what they may do. */
@NullMarked
package io.gale.ui.access;

import org.jspecify.annotations.NullMarked;
