/** Checkpoints: a spout that runs a two-phase commit, and each bolt's part in it. */
@NullMarked
package io.gale.state.checkpoint;

import org.jspecify.annotations.NullMarked;
