/** Averages sensors' readings in windows of event time. */
@NullMarked
package io.gale.examples.windows;

import org.jspecify.annotations.NullMarked;
