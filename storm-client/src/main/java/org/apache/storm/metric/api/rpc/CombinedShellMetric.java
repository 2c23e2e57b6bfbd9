package org.apache.storm.metric.api.rpc;

import org.apache.storm.metric.api.CombinedMetric;
import org.apache.storm.metric.api.ICombiner;
import org.jspecify.annotations.Nullable;

/** The combination of the values that the child sent during a bucket. */
public class CombinedShellMetric extends CombinedMetric implements IShellMetric {
    @SuppressWarnings("rawtypes") // Storm's signature
    public CombinedShellMetric(ICombiner combiner) {
        super(combiner);
    }

    @SuppressWarnings("NullAway") // It is for the combiner to say what null means.
    @Override
    public synchronized void updateMetricFromRPC(@Nullable Object value) {
        update(value);
    }

    @Override
    public synchronized Object getValueAndReset() {
        return super.getValueAndReset();
    }
}
