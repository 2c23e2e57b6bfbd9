/** Sends a worker's Dropwizard metrics to the log, to files, to JMX or to Graphite. */
@NullMarked
package org.apache.storm.metrics2.reporters;

import org.jspecify.annotations.NullMarked;
