package org.apache.storm.metric.api.rpc;

import org.apache.storm.metric.api.IReducer;
import org.apache.storm.metric.api.ReducedMetric;
import org.jspecify.annotations.Nullable;

/** The reduction of the values that the child sent during a bucket. */
public class ReducedShellMetric extends ReducedMetric implements IShellMetric {
    @SuppressWarnings("rawtypes") // Storm's signature
    public ReducedShellMetric(IReducer reducer) {
        super(reducer);
    }

    @SuppressWarnings("NullAway") // It is for the reducer to say what null means.
    @Override
    public synchronized void updateMetricFromRPC(@Nullable Object value) {
        update(value);
    }

    @Override
    public synchronized @Nullable Object getValueAndReset() {
        return super.getValueAndReset();
    }
}
