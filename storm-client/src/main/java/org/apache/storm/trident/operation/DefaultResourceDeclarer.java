package org.apache.storm.trident.operation;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.generated.SharedMemory;
import org.apache.storm.topology.ResourceDeclarer;
import org.jspecify.annotations.Nullable;

/** Collects resource requests. A bolt asks for the sum of its operations' requests. */
@SuppressWarnings("rawtypes") // Storm's signature
public class DefaultResourceDeclarer<T extends DefaultResourceDeclarer>
        implements ResourceDeclarer<T>, ITridentResource {
    private final Map<String, Number> resources = new HashMap<>();
    private final Set<SharedMemory> sharedMemory = new HashSet<>();

    @Override
    public T setMemoryLoad(Number onHeap) {
        return set(Config.TOPOLOGY_COMPONENT_RESOURCES_ONHEAP_MEMORY_MB, onHeap);
    }

    @Override
    public T setMemoryLoad(Number onHeap, Number offHeap) {
        setMemoryLoad(onHeap);
        return set(Config.TOPOLOGY_COMPONENT_RESOURCES_OFFHEAP_MEMORY_MB, offHeap);
    }

    @Override
    public T setCPULoad(Number amount) {
        return set(Config.TOPOLOGY_COMPONENT_CPU_PCORE_PERCENT, amount);
    }

    @Override
    public T addSharedMemory(SharedMemory request) {
        sharedMemory.add(request);
        return self();
    }

    @Override
    public Map<String, Number> getResources() {
        return new HashMap<>(resources);
    }

    @Override
    public Set<SharedMemory> getSharedMemory() {
        return new HashSet<>(sharedMemory);
    }

    private T set(String key, @Nullable Number amount) {
        if (amount != null) {
            resources.put(key, amount.doubleValue());
        }
        return self();
    }

    @SuppressWarnings("unchecked") // each subclass is its own T
    private T self() {
        return (T) this;
    }
}
