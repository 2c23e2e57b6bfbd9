package org.apache.storm.nimbus;

import java.util.Map;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;

/** A cluster's own rules for topologies. {@code nimbus.topology.validator} names the class. */
public interface ITopologyValidator {
    /** Called once, with Nimbus's settings. */
    void prepare(Map<String, Object> stormConf);

    /**
     * Called for each submit, possibly on several threads at once, with the settings that the client sent.
     *
     * @throws InvalidTopologyException to refuse it. The client is shown the message
     */
    void validate(String topologyName, Map<String, Object> topologyConf, StormTopology topology)
            throws InvalidTopologyException;
}
