/** Metrics that the child process of a shell spout or bolt updates. */
@NullMarked
package org.apache.storm.metric.api.rpc;

import org.jspecify.annotations.NullMarked;
