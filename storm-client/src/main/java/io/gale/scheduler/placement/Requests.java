package io.gale.scheduler.placement;

import io.gale.config.ConfigException;
import io.gale.config.Settings;
import io.gale.topology.Components;
import io.gale.topology.SystemBolts;
import io.gale.topology.TaskLayout;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.storm.generated.SharedMemory;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.scheduler.ExecutorDetails;

/**
 * The CPU and memory that one topology's executors ask for. A request is per executor, however many tasks it has. A
 * shared region counts once in each worker, or on each node, where some executor uses it.
 */
public final class Requests {
    static final String MAX_HEAP = "topology.worker.max.heap.size.mb";

    private static final String ON_HEAP = "topology.component.resources.onheap.memory.mb";
    private static final String OFF_HEAP = "topology.component.resources.offheap.memory.mb";
    private static final String CPU = "topology.component.cpu.pcore.percent";
    private static final String BY_NAME = "topology.component.resources.map";
    private static final Resources DEFAULT = new Resources(128, 0, 10);

    private final Map<ExecutorDetails, String> components;
    private final Map<String, Request> byComponent = new HashMap<>();
    private final Request standard;
    private final double maxHeapMb;

    private record Request(Resources own, Set<SharedMemory> regions, Map<String, Double> generic) {}

    /** Reads the requests, and throws {@link ConfigException} if one is not a number from zero up. */
    public Requests(StormTopology topology, Map<String, Object> conf, Map<ExecutorDetails, String> components) {
        this.components = components;
        maxHeapMb = amount(conf, MAX_HEAP, 768);
        standard = read(conf, new Request(DEFAULT, Set.of(), Map.of()), Set.of());
        Components.of(topology)
                .forEach((id, common) ->
                        byComponent.put(id, read(Components.conf(common), standard, regionsOf(topology, id))));
        byComponent.put(TaskLayout.ACKER, ofSystem(conf, "topology.acker", standard.own));
        for (String id : SystemBolts.consumers(conf).keySet()) {
            byComponent.put(id, ofSystem(conf, "topology.metrics.consumer", standard.own));
        }
    }

    private static Request ofSystem(Map<String, Object> conf, String prefix, Resources fallback) {
        Resources own = new Resources(
                amount(conf, prefix + ".resources.onheap.memory.mb", fallback.onHeapMb()),
                amount(conf, prefix + ".resources.offheap.memory.mb", fallback.offHeapMb()),
                amount(conf, prefix + ".cpu.pcore.percent", fallback.cpu()));
        return new Request(own, Set.of(), Map.of());
    }

    private static Request read(Map<String, Object> conf, Request fallback, Set<SharedMemory> regions) {
        Map<String, Object> named = new Settings(conf).map(BY_NAME);
        Resources own = new Resources(
                amount(conf, ON_HEAP, amount(named, ON_HEAP, fallback.own.onHeapMb())),
                amount(conf, OFF_HEAP, amount(named, OFF_HEAP, fallback.own.offHeapMb())),
                amount(conf, CPU, amount(named, CPU, fallback.own.cpu())));
        Map<String, Double> generic = new HashMap<>(fallback.generic);
        named.keySet().forEach(name -> generic.put(name, amount(named, name, 0)));
        generic.keySet().removeAll(Set.of(ON_HEAP, OFF_HEAP, CPU));
        return new Request(own, regions, generic);
    }

    private static double amount(Map<String, Object> conf, String key, double fallback) {
        double amount = new Settings(conf).decimal(key, fallback);
        if (amount < 0) {
            throw new ConfigException(key + " must not be negative, but is " + amount);
        }
        return amount;
    }

    private static Set<SharedMemory> regionsOf(StormTopology topology, String component) {
        Set<SharedMemory> regions = new HashSet<>();
        if (topology.is_set_component_to_shared_memory() && topology.is_set_shared_memory()) {
            topology.get_component_to_shared_memory().getOrDefault(component, Set.of()).stream()
                    .map(topology.get_shared_memory()::get)
                    .filter(Objects::nonNull)
                    .forEach(regions::add);
        }
        return regions;
    }

    private Request request(ExecutorDetails executor) {
        return byComponent.getOrDefault(components.get(executor), standard);
    }

    /** The most heap that the executors of one worker may ask for. */
    public double maxHeapMb() {
        return maxHeapMb;
    }

    /** What one executor needs for itself. */
    public Resources of(ExecutorDetails executor) {
        return request(executor).own;
    }

    /** What the executors need for themselves. */
    public Resources unshared(Collection<ExecutorDetails> executors) {
        return executors.stream().map(this::of).reduce(Resources.NONE, Resources::plus);
    }

    /** The shared regions that any of the executors uses. */
    public Set<SharedMemory> regions(Collection<ExecutorDetails> executors) {
        Set<SharedMemory> regions = new LinkedHashSet<>();
        executors.forEach(executor -> regions.addAll(request(executor).regions));
        return regions;
    }

    /** What the executors share if they are in one worker. */
    public Resources sharedByWorker(Collection<ExecutorDetails> executors) {
        return regions(executors).stream().map(Requests::inWorker).reduce(Resources.NONE, Resources::plus);
    }

    /** What the executors share if they are on one node, beyond what they share within workers. */
    public Resources sharedByNode(Collection<ExecutorDetails> executors) {
        return regions(executors).stream().map(Requests::onNode).reduce(Resources.NONE, Resources::plus);
    }

    /** What a worker with these executors needs. */
    public Resources ofWorker(Collection<ExecutorDetails> executors) {
        return unshared(executors).plus(sharedByWorker(executors));
    }

    /** The sums of the executors' requests other than CPU and memory. */
    public Map<String, Double> generic(Collection<ExecutorDetails> executors) {
        Map<String, Double> total = new HashMap<>();
        for (ExecutorDetails executor : executors) {
            request(executor).generic.forEach((name, amount) -> total.merge(name, amount, Double::sum));
        }
        return total;
    }

    Set<SharedMemory> regionsOf(ExecutorDetails executor) {
        return request(executor).regions;
    }

    static Resources inWorker(SharedMemory region) {
        return new Resources(region.get_on_heap(), region.get_off_heap_worker(), 0);
    }

    static Resources onNode(SharedMemory region) {
        return new Resources(0, region.get_off_heap_node(), 0);
    }
}
