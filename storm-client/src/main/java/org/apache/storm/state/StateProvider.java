package org.apache.storm.state;

import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** Makes the states of a topology that names it in {@code topology.state.provider}. */
public interface StateProvider {
    /** Returns the state with this name, holding what was committed under that name before. */
    State newState(String namespace, Map<String, Object> topoConf, @Nullable TopologyContext context);
}
