package org.apache.storm;

import java.util.Map;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.TopologyInfo;

/** Hears of each successful submit, in the submitting process. See {@link Config#STORM_TOPOLOGY_SUBMISSION_NOTIFIER_PLUGIN}. */
public interface ISubmitterHook {
    /** Called once Nimbus has accepted the topology. */
    void notify(TopologyInfo topologyInfo, Map<String, Object> topoConf, StormTopology topology)
            throws IllegalAccessException;
}
