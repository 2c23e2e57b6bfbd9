/** Dropwizard metrics, named for the task that registered them. */
@NullMarked
package org.apache.storm.metrics2;

import org.jspecify.annotations.NullMarked;
