package io.gale.topology;

import io.gale.text.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.utils.Utils;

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

    /** The topology as its user made it: itself, or a copy without system bolts and streams. */
    public static StormTopology withoutSystemParts(StormTopology topology) {
        if (topology.get_bolts().keySet().stream().noneMatch(Utils::isSystemId)) {
            return topology;
        }
        StormTopology own = topology.deepCopy();
        own.get_bolts().keySet().removeIf(Utils::isSystemId);
        of(own).values().forEach(component -> component.get_streams().keySet().removeIf(Utils::isSystemId));
        return own;
    }

    /** A component's own settings, in a new mutable map. */
    public static Map<String, Object> conf(ComponentCommon component) {
        String json = component.get_json_conf();
        return json == null || json.equals("null") ? new HashMap<>() : Json.parseObject(json);
    }
}
