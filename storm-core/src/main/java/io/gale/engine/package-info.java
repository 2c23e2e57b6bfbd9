/** One worker's engine, as the worker process and the local cluster drive it. */
@NullMarked
package io.gale.engine;

import org.jspecify.annotations.NullMarked;
