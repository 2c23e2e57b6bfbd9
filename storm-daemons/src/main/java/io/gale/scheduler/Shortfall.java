package io.gale.scheduler;

import java.util.TreeSet;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.TopologyDetails;

/** Says why a topology has less than it asked for after a round, where the scheduler itself gave no reason. */
final class Shortfall {
    private static final String WAY_OUT = " Start a supervisor, add to supervisor.slots.ports or kill a topology.";

    private final Cluster cluster;
    private final String scheduler;
    private final int freeSlots;
    private final int usedSlots;

    Shortfall(Cluster cluster, String scheduler) {
        this.cluster = cluster;
        this.scheduler = scheduler;
        this.freeSlots = cluster.getAvailableSlots().size();
        this.usedSlots = cluster.getUsedSlots().size();
    }

    /** The reason, or an empty text if the topology lacks nothing. */
    String explain(TopologyDetails topology) {
        var waiting = new TreeSet<>(
                cluster.getNeedsSchedulingComponentToExecutors(topology).keySet());
        int workers = cluster.getAssignedNumWorkers(topology);
        int wanted = Math.min(topology.getNumWorkers(), topology.getExecutors().size());
        if (waiting.isEmpty()) {
            boolean lacksSlots = workers < wanted && freeSlots == 0 && !cluster.isPackedByResources();
            return lacksSlots ? "Has " + workers + " of " + wanted + " workers: " + noSlot() : "";
        }
        String what = workers == 0 ? "Not running: " : "Executors of " + String.join(", ", waiting) + " wait: ";
        return what + (freeSlots == 0 ? noSlot() : scheduler + " chose none of the free slots (" + freeSlots + ").");
    }

    private String noSlot() {
        if (cluster.getSupervisors().isEmpty()) {
            return "no supervisor is up. Start one with `storm supervisor`.";
        }
        return "no slot is free (" + usedSlots + " in use)." + WAY_OUT;
    }
}
