package org.apache.storm.metric.api.rpc;

import org.apache.storm.metric.api.IMetric;
import org.jspecify.annotations.Nullable;

/** A metric that a child process updates with the {@code metrics} command. */
public interface IShellMetric extends IMetric {
    /** Takes the command's {@code params}. For a bolt, this is called on another thread than the one that reads. */
    void updateMetricFromRPC(@Nullable Object value);
}
