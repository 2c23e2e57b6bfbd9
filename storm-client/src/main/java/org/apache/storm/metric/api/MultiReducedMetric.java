package org.apache.storm.metric.api;

import java.util.HashMap;
import java.util.Map;

/** A {@link ReducedMetric} for each key. Keys with no value for a bucket are left out of it. */
public class MultiReducedMetric implements IMetric {
    private final Map<String, ReducedMetric> scopes = new HashMap<>();
    private final IReducer<?> reducer;

    @SuppressWarnings("rawtypes") // Storm's signature
    public MultiReducedMetric(IReducer reducer) {
        this.reducer = reducer;
    }

    /** The metric for a key, made on first use. */
    public ReducedMetric scope(String key) {
        return scopes.computeIfAbsent(key, absent -> new ReducedMetric(reducer));
    }

    @Override
    public Map<String, Object> getValueAndReset() {
        Map<String, Object> ended = new HashMap<>();
        scopes.forEach((key, metric) -> {
            Object value = metric.getValueAndReset();
            if (value != null) {
                ended.put(key, value);
            }
        });
        return ended;
    }
}
