/** The sending side of an executor: routing, batching, and waiting for room. */
@NullMarked
package io.gale.engine.outbox;

import org.jspecify.annotations.NullMarked;
