/** A topology that measures itself. See docs/metrics.md. */
@NullMarked
package io.gale.examples.metrics;

import org.jspecify.annotations.NullMarked;
