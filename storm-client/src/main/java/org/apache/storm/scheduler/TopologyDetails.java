package org.apache.storm.scheduler;

import io.gale.config.Settings;
import io.gale.scheduler.placement.Footing;
import io.gale.scheduler.placement.Requests;
import io.gale.scheduler.placement.Resources;
import io.gale.topology.Components;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.SharedMemory;
import org.apache.storm.generated.StormTopology;
import org.jspecify.annotations.Nullable;

/** A topology as a scheduler sees it. Its executors include the ackers, and come in the order of their tasks. */
public class TopologyDetails {
    private static final Comparator<ExecutorDetails> BY_TASK = Comparator.comparingInt(ExecutorDetails::getStartTask);

    private final String id;
    private final Map<String, Object> conf;
    private final StormTopology topology;
    private final int numWorkers;
    private final Map<ExecutorDetails, String> executors = new LinkedHashMap<>();
    private final int launchTime;
    private final String owner;
    private final Footing footing;
    private @Nullable Requests requests; // made on first use, as most schedulers never ask

    public TopologyDetails(String id, Map<String, Object> conf, StormTopology topology, int numWorkers, String owner) {
        this(id, conf, topology, numWorkers, Map.of(), owner);
    }

    public TopologyDetails(
            String id,
            Map<String, Object> conf,
            StormTopology topology,
            int numWorkers,
            Map<ExecutorDetails, String> executors,
            String owner) {
        this(id, conf, topology, numWorkers, executors, 0, owner);
    }

    public TopologyDetails(
            String id,
            Map<String, Object> conf,
            StormTopology topology,
            int numWorkers,
            Map<ExecutorDetails, String> executors,
            int launchTime,
            String owner) {
        this(id, conf, topology, numWorkers, executors, launchTime, owner, Footing.NONE);
    }

    /** Gale only. Also tells how the topology runs as the round begins. */
    public TopologyDetails(
            String id,
            Map<String, Object> conf,
            StormTopology topology,
            int numWorkers,
            Map<ExecutorDetails, String> executors,
            int launchTime,
            String owner,
            Footing footing) {
        this.id = id;
        this.conf = conf;
        this.topology = topology;
        this.numWorkers = numWorkers;
        this.launchTime = launchTime;
        this.owner = owner;
        this.footing = footing;
        executors.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(BY_TASK))
                .forEachOrdered(entry -> this.executors.put(entry.getKey(), entry.getValue()));
    }

    public String getId() {
        return id;
    }

    public String getName() {
        return new Settings(conf).optionalText("topology.name").orElse(id);
    }

    public Map<String, Object> getConf() {
        return conf;
    }

    /** The number of workers that the topology wants. */
    public int getNumWorkers() {
        return numWorkers;
    }

    public StormTopology getTopology() {
        return topology;
    }

    public String getTopologySubmitter() {
        return owner;
    }

    /** The value of {@code topology.priority}; lower is more important. */
    public int getTopologyPriority() {
        return new Settings(conf).integer("topology.priority", 29);
    }

    /** When it was submitted, in seconds since the epoch. */
    public int getLaunchTime() {
        return launchTime;
    }

    /** The seconds since it was submitted. */
    public int getUpTime() {
        return (int) (Instant.now().getEpochSecond() - launchTime);
    }

    public boolean hasSpouts() {
        return !topology.get_spouts().isEmpty();
    }

    public Set<ExecutorDetails> getExecutors() {
        return Collections.unmodifiableSet(executors.keySet());
    }

    public Map<ExecutorDetails, String> getExecutorToComponent() {
        return Collections.unmodifiableMap(executors);
    }

    public boolean hasExecInTopo(ExecutorDetails executor) {
        return executors.containsKey(executor);
    }

    public @Nullable String getComponentFromExecutor(ExecutorDetails executor) {
        return executors.get(executor);
    }

    /** The components of those of the given executors that belong to this topology. */
    public Map<ExecutorDetails, String> selectExecutorToComponent(Collection<ExecutorDetails> selection) {
        Map<ExecutorDetails, String> selected = new LinkedHashMap<>();
        selection.forEach(executor -> selected.computeIfAbsent(executor, executors::get));
        return selected;
    }

    public Map<String, Set<ExecutorDetails>> getComponentToExecutors() {
        Map<String, Set<ExecutorDetails>> byComponent = new LinkedHashMap<>();
        executors.forEach((executor, component) -> byComponent
                .computeIfAbsent(component, name -> new LinkedHashSet<>())
                .add(executor));
        return byComponent;
    }

    /** The graph of spouts and bolts, without ackers. The name is spelt as in Storm. */
    public Map<String, Component> getUserTopolgyComponents() {
        Map<String, Set<ExecutorDetails>> byComponent = getComponentToExecutors();
        Map<String, Component> graph = new TreeMap<>();
        Components.of(topology).forEach((name, common) -> {
            List<ExecutorDetails> own = new ArrayList<>(byComponent.getOrDefault(name, Set.of()));
            graph.put(name, new Component(name, own, new HashMap<>(common.get_inputs())));
        });
        for (Component child : graph.values()) {
            for (GlobalStreamId input : child.getInputs().keySet()) {
                Component parent = graph.get(input.get_componentId());
                if (parent != null) {
                    parent.addChild(child);
                }
            }
        }
        return graph;
    }

    /** Gale only. Whether {@code storm rebalance} asked for this round. If so, the topology starts unassigned. */
    public boolean isRebalancing() {
        return footing.rebalancing();
    }

    /**
     * Gale only. The workers that ran as the round began, each with those of its executors that still exist. An
     * executor that is assigned there again keeps its tasks' instances.
     */
    public Map<WorkerSlot, List<ExecutorDetails>> runningWorkers() {
        Map<WorkerSlot, List<ExecutorDetails>> workers =
                new TreeMap<>(Comparator.comparing(WorkerSlot::getNodeId).thenComparingInt(WorkerSlot::getPort));
        footing.executors().values().forEach(slot -> workers.computeIfAbsent(slot, empty -> new ArrayList<>()));
        for (ExecutorDetails executor : executors.keySet()) {
            WorkerSlot slot = footing.executors().get(executor);
            if (slot != null) {
                workers.computeIfAbsent(slot, empty -> new ArrayList<>()).add(executor);
            }
        }
        return workers;
    }

    /** Gale only. The most heap that a worker in the slot can have: the JVM of one that runs cannot grow. */
    public double heapLimitMb(WorkerSlot slot) {
        double most = getTopologyWorkerMaxHeapSize();
        Integer running = footing.heapMb().get(slot);
        return running == null ? most : Math.min(most, running);
    }

    /** Gale only. The CPU and memory that the components ask for. */
    public Requests requests() {
        if (requests == null) {
            requests = new Requests(topology, conf, executors);
        }
        return requests;
    }

    /** The value of {@code topology.worker.max.heap.size.mb}. */
    public Double getTopologyWorkerMaxHeapSize() {
        return requests().maxHeapMb();
    }

    /** The executor's heap in MB, or null if it is not of this topology. */
    public @Nullable Double getOnHeapMemoryRequirement(ExecutorDetails executor) {
        return request(executor, Resources::onHeapMb);
    }

    /** The executor's off-heap MB, or null if it is not of this topology. */
    public @Nullable Double getOffHeapMemoryRequirement(ExecutorDetails executor) {
        return request(executor, Resources::offHeapMb);
    }

    /** The executor's memory of both kinds in MB, or null if it is not of this topology. */
    public @Nullable Double getTotalMemReqTask(ExecutorDetails executor) {
        return request(executor, Resources::memoryMb);
    }

    /** The executor's CPU, 100 for each core, or null if it is not of this topology. */
    public @Nullable Double getTotalCpuReqTask(ExecutorDetails executor) {
        return request(executor, Resources::cpu);
    }

    private @Nullable Double request(ExecutorDetails executor, ToDoubleFunction<Resources> part) {
        return hasExecInTopo(executor) ? part.applyAsDouble(requests().of(executor)) : null;
    }

    public Set<SharedMemory> getSharedMemoryRequests(Collection<ExecutorDetails> selection) {
        return requests().regions(selection);
    }

    public double getTotalRequestedCpu() {
        return requests().unshared(getExecutors()).cpu();
    }

    public double getTotalRequestedMemOnHeap() {
        return getRequestedNonSharedOnHeap() + getRequestedSharedOnHeap();
    }

    public double getTotalRequestedMemOffHeap() {
        return getRequestedNonSharedOffHeap() + getRequestedSharedOffHeap();
    }

    public double getRequestedNonSharedOnHeap() {
        return requests().unshared(getExecutors()).onHeapMb();
    }

    public double getRequestedNonSharedOffHeap() {
        return requests().unshared(getExecutors()).offHeapMb();
    }

    public double getRequestedSharedOnHeap() {
        return requests().sharedByWorker(getExecutors()).onHeapMb();
    }

    public double getRequestedSharedOffHeap() {
        return requests().sharedByWorker(getExecutors()).offHeapMb()
                + requests().sharedByNode(getExecutors()).offHeapMb();
    }

    /** The sums of the requests other than CPU and memory. */
    public Map<String, Double> getTotalRequestedGenericResources() {
        return requests().generic(getExecutors());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TopologyDetails that && id.equals(that.id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return "Topology " + id;
    }
}
