/** What a running task sees: its context and its collector. */
@NullMarked
package org.apache.storm.task;

import org.jspecify.annotations.NullMarked;
