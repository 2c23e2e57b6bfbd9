/** What a submitted topology says: who hears whom, and how to make the user's objects. */
@NullMarked
package io.gale.engine.graph;

import org.jspecify.annotations.NullMarked;
