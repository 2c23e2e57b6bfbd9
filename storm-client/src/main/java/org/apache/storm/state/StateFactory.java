package org.apache.storm.state;

import io.gale.config.Plugins;
import io.gale.config.Settings;
import io.gale.state.durable.DurableState;
import io.gale.task.WorkerScope;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** Makes states with the provider that {@code topology.state.provider} names. */
public class StateFactory {
    /**
     * Returns the state with this name. With no provider named, it is stored by Nimbus until the topology is killed;
     * outside a running topology, as in a unit test, it is in memory.
     */
    public static State getState(String namespace, Map<String, Object> topoConf, @Nullable TopologyContext context) {
        Optional<String> provider = new Settings(topoConf).optionalText(Config.TOPOLOGY_STATE_PROVIDER);
        if (provider.isPresent()) {
            return Plugins.create(Config.TOPOLOGY_STATE_PROVIDER, provider.get(), StateProvider.class)
                    .newState(namespace, topoConf, context);
        }
        return context != null && WorkerScope.hostOf(context).isPresent()
                ? DurableState.load(namespace, topoConf, context, DurableState.Commits.ALONE)
                : new InMemoryKeyValueState<>(topoConf, context);
    }
}
