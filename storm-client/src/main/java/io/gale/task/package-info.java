/** What the engine needs in order to present tasks and tuples to user code. */
@NullMarked
package io.gale.task;

import org.jspecify.annotations.NullMarked;
