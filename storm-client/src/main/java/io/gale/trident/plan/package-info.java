/** Turns a graph of operations into a topology of spouts and bolts. */
@NullMarked
package io.gale.trident.plan;

import org.jspecify.annotations.NullMarked;
