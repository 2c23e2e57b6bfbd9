package io.gale.scheduler.placement;

import java.util.Map;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * How a topology runs as a round begins.
 *
 * @param executors where they run, those that a rebalance replaces included
 * @param heapMb of the workers that were sized by their requests
 * @param rebalancing whether the round is to place it anew
 */
public record Footing(
        Map<ExecutorDetails, WorkerSlot> executors, Map<WorkerSlot, Integer> heapMb, boolean rebalancing) {
    /** That of a topology that does not run. */
    public static final Footing NONE = new Footing(Map.of(), Map.of(), false);
}
