package org.apache.storm.topology;

import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;
import org.jspecify.annotations.Nullable;

/** Expresses every setting of a declarer through {@link #addConfigurations}. */
@SuppressWarnings("rawtypes") // Storm's signature
public abstract class BaseConfigurationDeclarer<T extends ComponentConfigurationDeclarer>
        implements ComponentConfigurationDeclarer<T> {
    @Override
    public T addConfiguration(String config, @Nullable Object value) {
        Map<String, Object> setting = new HashMap<>();
        setting.put(config, value);
        return addConfigurations(setting);
    }

    @Override
    public T setDebug(boolean debug) {
        return addConfiguration(Config.TOPOLOGY_DEBUG, debug);
    }

    @Override
    public T setMaxTaskParallelism(@Nullable Number limit) {
        return addWhole(Config.TOPOLOGY_MAX_TASK_PARALLELISM, limit);
    }

    @Override
    public T setMaxSpoutPending(@Nullable Number limit) {
        return addWhole(Config.TOPOLOGY_MAX_SPOUT_PENDING, limit);
    }

    @Override
    public T setNumTasks(@Nullable Number count) {
        return addWhole(Config.TOPOLOGY_TASKS, count);
    }

    @Override
    public T setMemoryLoad(Number onHeap) {
        return addLoad(Config.TOPOLOGY_COMPONENT_RESOURCES_ONHEAP_MEMORY_MB, onHeap);
    }

    @Override
    public T setMemoryLoad(Number onHeap, Number offHeap) {
        setMemoryLoad(onHeap);
        return addLoad(Config.TOPOLOGY_COMPONENT_RESOURCES_OFFHEAP_MEMORY_MB, offHeap);
    }

    @Override
    public T setCPULoad(Number amount) {
        return addLoad(Config.TOPOLOGY_COMPONENT_CPU_PCORE_PERCENT, amount);
    }

    @Override
    public T addResource(String resourceName, Number resourceValue) {
        return addResources(Map.of(resourceName, resourceValue.doubleValue()));
    }

    @Override
    public T addResources(@Nullable Map<String, Double> resources) {
        if (resources == null || resources.isEmpty()) {
            return addConfigurations(Map.of());
        }
        Map<Object, Object> merged = new HashMap<>();
        if (getComponentConfiguration().get(Config.TOPOLOGY_COMPONENT_RESOURCES_MAP) instanceof Map<?, ?> earlier) {
            merged.putAll(earlier);
        }
        merged.putAll(resources);
        return addConfiguration(Config.TOPOLOGY_COMPONENT_RESOURCES_MAP, merged);
    }

    private T addWhole(String key, @Nullable Number value) {
        return addConfiguration(key, value == null ? null : value.intValue());
    }

    private T addLoad(String key, @Nullable Number amount) {
        if (amount == null) {
            return addConfigurations(Map.of());
        }
        addResource(key, amount);
        return addConfiguration(key, amount.doubleValue());
    }
}
