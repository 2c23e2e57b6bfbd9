/** Tuples as they pass between fused operations: plain arrays, which nobody changes once they are made. */
@NullMarked
package io.gale.trident.row;

import org.jspecify.annotations.NullMarked;
