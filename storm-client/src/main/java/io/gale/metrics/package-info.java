/** The system bolts that run metrics consumers and event loggers, and the tuples that they are sent. */
@NullMarked
package io.gale.metrics;

import org.jspecify.annotations.NullMarked;
