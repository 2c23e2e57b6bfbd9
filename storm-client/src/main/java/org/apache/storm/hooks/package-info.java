/** Callbacks on the life of a worker and on the events of a task. */
@NullMarked
package org.apache.storm.hooks;

import org.jspecify.annotations.NullMarked;
