package org.apache.storm.metric.api;

/** A count per bucket, as a {@code Long}. */
public class CountMetric implements IMetric {
    private long count;

    /** Adds one. */
    public void incr() {
        count++;
    }

    /** Adds any amount. */
    public void incrBy(long amount) {
        count += amount;
    }

    @Override
    public Object getValueAndReset() {
        long ended = count;
        count = 0;
        return ended;
    }
}
