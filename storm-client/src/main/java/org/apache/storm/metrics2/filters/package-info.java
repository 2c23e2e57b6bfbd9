/** Chooses the metrics that a reporter reports. */
@NullMarked
package org.apache.storm.metrics2.filters;

import org.jspecify.annotations.NullMarked;
