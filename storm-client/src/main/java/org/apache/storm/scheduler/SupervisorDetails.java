package org.apache.storm.scheduler;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A supervisor as a scheduler sees it. */
public class SupervisorDetails {
    /** The key of the CPU capacity among a supervisor's resources. */
    public static final String CPU_CAPACITY = "supervisor.cpu.capacity";

    /** The key of the memory capacity among a supervisor's resources. */
    public static final String MEMORY_CAPACITY = "supervisor.memory.capacity.mb";

    private final String id;
    private final int serverPort;
    private final @Nullable String host;
    private final @Nullable Object meta;
    private final @Nullable Object schedulerMeta;
    private final Set<Integer> ports = new TreeSet<>();
    private final Map<String, Double> resources;

    public SupervisorDetails(
            String id,
            @Nullable Integer serverPort,
            @Nullable String host,
            @Nullable Object meta,
            @Nullable Object schedulerMeta,
            @Nullable Collection<? extends Number> allPorts,
            @Nullable Map<String, Double> totalResources) {
        this.id = id;
        this.serverPort = Objects.requireNonNullElse(serverPort, 0);
        this.host = host;
        this.meta = meta;
        this.schedulerMeta = schedulerMeta;
        this.resources = totalResources == null ? Map.of() : Map.copyOf(totalResources);
        if (allPorts != null) {
            allPorts.forEach(port -> ports.add(port.intValue()));
        }
    }

    public SupervisorDetails(String id, @Nullable Object meta) {
        this(id, null, null, meta, null, null, null);
    }

    public SupervisorDetails(String id, @Nullable Object meta, Map<String, Double> totalResources) {
        this(id, null, null, meta, null, null, totalResources);
    }

    public SupervisorDetails(String id, @Nullable Object meta, Collection<? extends Number> allPorts) {
        this(id, null, null, meta, null, allPorts, null);
    }

    public SupervisorDetails(
            String id, String host, @Nullable Object schedulerMeta, Collection<? extends Number> allPorts) {
        this(id, null, host, null, schedulerMeta, allPorts, null);
    }

    public SupervisorDetails(
            String id,
            String host,
            @Nullable Object schedulerMeta,
            Collection<? extends Number> allPorts,
            Map<String, Double> totalResources) {
        this(id, null, host, null, schedulerMeta, allPorts, totalResources);
    }

    public SupervisorDetails(
            String id,
            int serverPort,
            String host,
            @Nullable Object schedulerMeta,
            Collection<? extends Number> allPorts,
            Map<String, Double> totalResources) {
        this(id, serverPort, host, null, schedulerMeta, allPorts, totalResources);
    }

    public String getId() {
        return id;
    }

    /** The port of the supervisor's own server, or 0 if it has none. */
    public int getServerPort() {
        return serverPort;
    }

    public @Nullable String getHost() {
        return host;
    }

    /** What the constructor was given as meta; null for the supervisors that Nimbus describes. */
    public @Nullable Object getMeta() {
        return meta;
    }

    /** The supervisor's {@code supervisor.scheduler.meta}: a map, empty if it has none. */
    public @Nullable Object getSchedulerMeta() {
        return schedulerMeta;
    }

    /** The ports of its slots, free or not, ascending. */
    public Set<Integer> getAllPorts() {
        return Collections.unmodifiableSet(ports);
    }

    /** Its memory capacity in MB. */
    public double getTotalMemory() {
        return resources.getOrDefault(MEMORY_CAPACITY, 0.0);
    }

    /** Its CPU capacity, 100 for each core. */
    public double getTotalCpu() {
        return resources.getOrDefault(CPU_CAPACITY, 0.0);
    }

    /** Its capacities other than CPU and memory. */
    public Map<String, Double> getTotalGenericResources() {
        Map<String, Double> generic = new HashMap<>(resources);
        generic.keySet().removeAll(Set.of(CPU_CAPACITY, MEMORY_CAPACITY));
        return generic;
    }

    @Override
    public String toString() {
        return "Supervisor " + id + " on " + host + " with ports " + ports + " and meta " + schedulerMeta;
    }
}
