package io.gale.stats;

import io.gale.engine.WorkerAddress;
import io.gale.topology.TaskRange;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.StormTopology;

/**
 * What statistics need to know of a topology as it is now.
 *
 * @param executors all of them, ackers too, with their components
 * @param places the workers of those that have one
 * @param hostsWithFreeSlots in the whole cluster
 */
public record Outline(
        String id,
        String name,
        Duration uptime,
        StormTopology topology,
        Map<String, Object> conf,
        Map<TaskRange, String> executors,
        Map<TaskRange, WorkerAddress> places,
        Set<String> hostsWithFreeSlots) {}
