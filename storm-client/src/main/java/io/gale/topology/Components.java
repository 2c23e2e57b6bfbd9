package io.gale.topology;

import io.gale.text.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.StormTopology;

/** Reads what spouts and bolts have in common, without deserializing any of the user's objects. */
public final class Components {
    private Components() {}

    /** The spouts and bolts, sorted by id. */
    public static Map<String, ComponentCommon> of(StormTopology topology) {
        Map<String, ComponentCommon> components = new TreeMap<>();
        topology.get_spouts().forEach((id, spout) -> components.put(id, spout.get_common()));
        topology.get_bolts().forEach((id, bolt) -> components.put(id, bolt.get_common()));
        return components;
    }

    /** A component's own settings, in a new mutable map. */
    public static Map<String, Object> conf(ComponentCommon component) {
        String json = component.get_json_conf();
        return json == null || json.equals("null") ? new HashMap<>() : Json.parseObject(json);
    }
}
