/** Trident's kinds of spout, behind one interface. */
@NullMarked
package io.gale.trident.source;

import org.jspecify.annotations.NullMarked;
