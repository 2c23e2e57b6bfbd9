package io.gale.scheduler;

import io.gale.topology.TaskRange;
import java.util.Map;
import org.apache.storm.generated.StormTopology;

/**
 * What one topology asks for, and what it has.
 *
 * @param workers the number of workers that it wants
 * @param executors the executors to place, ackers too, with their components
 * @param current where executors run now. It may name those that a rebalance is about to replace, which keeps their
 *     workers in use. Entries on slots that no node offers are ignored.
 * @param heapMb what earlier plans gave the workers that run now
 * @param reshape whether this is a rebalance: spread evenly again, moving as little as possible
 */
public record Demand(
        String id,
        String name,
        String owner,
        int launchTimeSecs,
        Map<String, Object> conf,
        StormTopology topology,
        int workers,
        Map<TaskRange, String> executors,
        Map<TaskRange, Slot> current,
        Map<Slot, Integer> heapMb,
        boolean reshape) {}
