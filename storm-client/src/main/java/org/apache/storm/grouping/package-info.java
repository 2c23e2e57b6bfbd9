/** Groupings written in Java, which choose the tasks that receive a tuple. */
@NullMarked
package org.apache.storm.grouping;

import org.jspecify.annotations.NullMarked;
