/** A topology's graph: its wiring, its layout, and the figures on it. */
@NullMarked
package io.gale.ui.graph;

import org.jspecify.annotations.NullMarked;
