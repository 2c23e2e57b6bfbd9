package io.gale.examples.scheduler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.EvenScheduler;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * Runs chosen components only on marked supervisors, in workers of their own.
 *
 * <p>A supervisor is marked with {@code supervisor.scheduler.meta: {mark: gpu}}, and a topology asks for it with
 * {@code conf.put("pinned.components", Map.of("resize", "gpu"))}.
 */
public final class PinningScheduler implements IScheduler {
    @Override
    public void prepare(Map<String, Object> conf, StormMetricsRegistry metrics) {}

    @Override
    public void schedule(Topologies topologies, Cluster cluster) {
        Map<String, TopologyDetails> ready = new HashMap<>();
        for (TopologyDetails topology : topologies) {
            if (pin(topology, cluster)) {
                ready.put(topology.getId(), topology);
            }
        }
        // This places whatever has no slot, so it must not see a topology whose pinned executors still wait.
        new EvenScheduler().schedule(new Topologies(ready), cluster);
    }

    /** Returns whether all of the topology's pinned components have their place. */
    private static boolean pin(TopologyDetails topology, Cluster cluster) {
        if (!(topology.getConf().get("pinned.components") instanceof Map<?, ?> pins)) {
            return true;
        }
        for (var waiting :
                cluster.getNeedsSchedulingComponentToExecutors(topology).entrySet()) {
            Object mark = pins.get(waiting.getKey());
            if (mark != null) {
                List<WorkerSlot> slots = oneFreeSlotOnEach(mark, cluster);
                if (slots.isEmpty()) {
                    cluster.setStatus(topology, waiting.getKey() + " waits for a slot on a supervisor marked " + mark);
                    return false;
                }
                deal(waiting.getValue(), slots).forEach((slot, share) -> cluster.assign(slot, topology.getId(), share));
            }
        }
        return true;
    }

    private static List<WorkerSlot> oneFreeSlotOnEach(Object mark, Cluster cluster) {
        List<WorkerSlot> slots = new ArrayList<>();
        for (SupervisorDetails supervisor : cluster.getSupervisors().values()) {
            if (supervisor.getSchedulerMeta() instanceof Map<?, ?> meta && mark.equals(meta.get("mark"))) {
                cluster.getAvailableSlots(supervisor).stream().findFirst().ifPresent(slots::add);
            }
        }
        return slots;
    }

    private static Map<WorkerSlot, List<ExecutorDetails>> deal(
            List<ExecutorDetails> executors, List<WorkerSlot> slots) {
        Map<WorkerSlot, List<ExecutorDetails>> shares = new HashMap<>();
        for (int i = 0; i < executors.size(); i++) {
            shares.computeIfAbsent(slots.get(i % slots.size()), slot -> new ArrayList<>())
                    .add(executors.get(i));
        }
        return shares;
    }

    @Override
    public Map<String, Object> config() {
        return Map.of();
    }
}
