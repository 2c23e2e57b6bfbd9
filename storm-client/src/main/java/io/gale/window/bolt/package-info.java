/** Runs a windowed bolt as a plain one: its timers and watermarks, its anchoring and its acks. */
@NullMarked
package io.gale.window.bolt;

import org.jspecify.annotations.NullMarked;
