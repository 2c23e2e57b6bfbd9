package org.apache.storm.metric.api.rpc;

import org.apache.storm.metric.api.AssignableMetric;
import org.jspecify.annotations.Nullable;

/** The value that the child sent last. */
public class AssignableShellMetric extends AssignableMetric implements IShellMetric {
    public AssignableShellMetric(@Nullable Object value) {
        super(value);
    }

    @Override
    public synchronized void updateMetricFromRPC(@Nullable Object value) {
        setValue(value);
    }

    @Override
    public synchronized @Nullable Object getValueAndReset() {
        return super.getValueAndReset();
    }
}
