/** Starts a JVM in which topologies see the API and nothing of the engine behind it. */
@NullMarked
package io.gale.boot;

import org.jspecify.annotations.NullMarked;
