/** The threads that run spouts, bolts and ackers. */
@NullMarked
package io.gale.engine.executor;

import org.jspecify.annotations.NullMarked;
