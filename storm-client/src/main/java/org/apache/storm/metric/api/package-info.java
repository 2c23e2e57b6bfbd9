/** Metrics that are read and reset once per time bucket. */
@NullMarked
package org.apache.storm.metric.api;

import org.jspecify.annotations.NullMarked;
