package org.apache.storm.metric.api.rpc;

import org.apache.storm.metric.api.CountMetric;
import org.jspecify.annotations.Nullable;

/** A count to which the child adds a number, or one if it gives none. */
public class CountShellMetric extends CountMetric implements IShellMetric {
    @Override
    public synchronized void updateMetricFromRPC(@Nullable Object value) {
        if (value == null) {
            incr();
        } else if (value instanceof Number amount) {
            incrBy(amount.longValue());
        } else {
            throw new IllegalArgumentException("A CountShellMetric takes a number or null, not " + value);
        }
    }

    @Override
    public synchronized Object getValueAndReset() {
        return super.getValueAndReset();
    }
}
