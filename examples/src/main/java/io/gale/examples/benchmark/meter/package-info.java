/** Counters and a throttle in mapped files, which workers share with the process that measures them. */
@NullMarked
package io.gale.examples.benchmark.meter;

import org.jspecify.annotations.NullMarked;
