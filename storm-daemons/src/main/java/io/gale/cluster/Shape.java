package io.gale.cluster;

import io.gale.text.Json;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;

/**
 * What a rebalance can change.
 *
 * @param executorCounts by component, ackers too
 * @param overrides a JSON object of settings that replace the submitted ones
 * @param resources by component, requests that replace the submitted ones
 */
public record Shape(
        int workers,
        Map<String, Integer> executorCounts,
        String overrides,
        Map<String, Map<String, Double>> resources) {

    /** Returns the settings of a topology in this shape. */
    public Map<String, Object> applyTo(Map<String, Object> submitted) {
        Map<String, Object> conf = new HashMap<>(submitted);
        conf.putAll(Json.parseObject(overrides));
        conf.put(Config.TOPOLOGY_WORKERS, workers);
        return conf;
    }
}
