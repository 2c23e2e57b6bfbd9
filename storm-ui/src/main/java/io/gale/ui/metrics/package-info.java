/** What monitoring systems read: metrics for Prometheus, and the health route. */
@NullMarked
package io.gale.ui.metrics;

import org.jspecify.annotations.NullMarked;
