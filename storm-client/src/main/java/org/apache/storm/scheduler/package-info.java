/** Storm's scheduler API: what a scheduler sees, what it may change, and the built-in schedulers. */
@NullMarked
package org.apache.storm.scheduler;

import org.jspecify.annotations.NullMarked;
