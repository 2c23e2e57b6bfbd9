package org.apache.storm.nimbus;

import java.util.Map;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;

/** Adds no rule to those that Nimbus always applies. */
public class DefaultTopologyValidator implements ITopologyValidator {
    public DefaultTopologyValidator() {}

    @Override
    public void prepare(Map<String, Object> stormConf) {}

    @Override
    public void validate(String topologyName, Map<String, Object> topologyConf, StormTopology topology)
            throws InvalidTopologyException {}
}
