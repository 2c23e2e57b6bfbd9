/** The tuples that the engine hands to bolts, and the ids by which trees of them are tracked. */
@NullMarked
package io.gale.engine.tuple;

import org.jspecify.annotations.NullMarked;
