package org.apache.storm.metric.api;

/** The combination of the values given during a bucket. */
public class CombinedMetric implements IMetric {
    private final ICombiner<Object> combiner;
    private Object value;

    @SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
    public CombinedMetric(ICombiner combiner) {
        this.combiner = combiner;
        this.value = combiner.identity();
    }

    /** Combines one more value. */
    public void update(Object next) {
        value = combiner.combine(value, next);
    }

    @Override
    public Object getValueAndReset() {
        Object ended = value;
        value = combiner.identity();
        return ended;
    }
}
