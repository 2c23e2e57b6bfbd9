package org.apache.storm.state;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** Keeps state in the task's memory alone. It is lost when the worker restarts or a rebalance moves the task. */
public class InMemoryKeyValueStateProvider implements StateProvider {
    private final Map<String, State> states = new ConcurrentHashMap<>();

    @Override
    public State newState(String namespace, Map<String, Object> topoConf, @Nullable TopologyContext context) {
        return states.computeIfAbsent(namespace, unused -> new InMemoryKeyValueState<>(topoConf, context));
    }
}
