package org.apache.storm.metric.api;

import java.util.HashMap;
import java.util.Map;

/** A {@link CountMetric} for each key. */
public class MultiCountMetric implements IMetric {
    private final Map<String, CountMetric> scopes = new HashMap<>();

    /** The count for a key, made on first use. */
    public CountMetric scope(String key) {
        return scopes.computeIfAbsent(key, absent -> new CountMetric());
    }

    @Override
    public Map<String, Object> getValueAndReset() {
        Map<String, Object> ended = new HashMap<>();
        scopes.forEach((key, metric) -> ended.put(key, metric.getValueAndReset()));
        return ended;
    }
}
