/** Counts visits to pages, in state that outlives its workers. */
@NullMarked
package io.gale.examples.visits;

import org.jspecify.annotations.NullMarked;
