package org.apache.storm.nimbus;

import io.gale.topology.Components;
import java.util.Map;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;

/** Refuses a dot in the id of a component or stream, since dots divide the names of metrics. */
public class StrictTopologyValidator implements ITopologyValidator {
    public StrictTopologyValidator() {}

    @Override
    public void prepare(Map<String, Object> stormConf) {}

    @Override
    public void validate(String topologyName, Map<String, Object> topologyConf, StormTopology topology)
            throws InvalidTopologyException {
        for (Map.Entry<String, ComponentCommon> component :
                Components.of(topology).entrySet()) {
            refuseDot("component", component.getKey());
            for (String stream : component.getValue().get_streams().keySet()) {
                refuseDot("stream", stream);
            }
        }
    }

    private static void refuseDot(String kind, String id) throws InvalidTopologyException {
        if (id.contains(".")) {
            throw new InvalidTopologyException("The " + kind + " \"" + id
                    + "\" has a dot in its id, which this cluster does not allow. Rename it.");
        }
    }
}
