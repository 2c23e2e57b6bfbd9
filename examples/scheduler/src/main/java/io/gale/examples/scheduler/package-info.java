/** An example of a scheduler of your own. */
@NullMarked
package io.gale.examples.scheduler;

import org.jspecify.annotations.NullMarked;
