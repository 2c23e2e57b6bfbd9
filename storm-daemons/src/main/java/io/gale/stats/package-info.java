/** Statistics: time windows in the worker, totals and the bottleneck in Nimbus. */
@NullMarked
package io.gale.stats;

import org.jspecify.annotations.NullMarked;
