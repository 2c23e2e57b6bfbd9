/** How the built-in schedulers decide where executors run. */
@NullMarked
package io.gale.scheduler.placement;

import org.jspecify.annotations.NullMarked;
