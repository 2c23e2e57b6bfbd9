/** What executors count, and the snapshots that others read. */
@NullMarked
package io.gale.engine.stats;

import org.jspecify.annotations.NullMarked;
