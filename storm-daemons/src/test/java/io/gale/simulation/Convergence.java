package io.gale.simulation;

import static io.gale.simulation.Invariant.A_NIMBUS_LEADS;
import static io.gale.simulation.Invariant.EVERY_EXECUTOR_RUNS_ONCE;
import static io.gale.simulation.Invariant.EVERY_TOPOLOGY_HAS_ITS_WORKERS;
import static io.gale.simulation.Invariant.NO_HANDOVER_HANGS;
import static io.gale.simulation.Invariant.NO_SPOUT_STAYS_PAUSED;
import static io.gale.simulation.Invariant.NO_WORKER_IS_LEFT_OVER;
import static io.gale.simulation.Invariant.THE_KILLED_ARE_GONE;
import static io.gale.simulation.Invariant.WORKERS_HAVE_THE_SETTINGS_IN_FORCE;

import io.gale.cluster.TopologyRecord;
import io.gale.nimbus.SimulatedNimbus;
import io.gale.topology.TaskRange;
import io.gale.worker.SimulatedEngine;
import io.gale.worker.SimulatedWorker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Compares what runs with what is stored, in a cluster that has slots enough. */
final class Convergence {
    private final World world;

    Convergence(World world) {
        this.world = world;
    }

    boolean isReached() {
        try {
            check();
            return true;
        } catch (Invariant.Broken notYet) {
            return false;
        }
    }

    void check() {
        A_NIMBUS_LEADS.check(world.elected().filter(SimulatedNimbus::leads).isPresent());
        Map<String, List<SimulatedWorker>> running = world.workers().stream()
                .collect(Collectors.groupingBy(worker -> worker.launch().topologyId()));
        running.forEach((id, workers) -> NO_WORKER_IS_LEFT_OVER.check(world.auditor.records.containsKey(id), workers));
        world.auditor.records.forEach((id, topology) -> check(topology, running.getOrDefault(id, List.of())));
    }

    private static void check(TopologyRecord topology, List<SimulatedWorker> workers) {
        String id = topology.id();
        THE_KILLED_ARE_GONE.check(!topology.isKilled(), id);
        NO_HANDOVER_HANGS.check(topology.moving().isEmpty() && topology.rebalance() == null, id);
        Map<String, Object> settings = topology.shape().applyTo(Map.of());
        List<TaskRange> executors = new ArrayList<>();
        for (SimulatedWorker worker : workers) {
            EVERY_EXECUTOR_RUNS_ONCE.check(
                    worker.life().isAwake() && worker.engine().isPresent(), worker);
            SimulatedEngine engine = worker.engine().orElseThrow();
            NO_WORKER_IS_LEFT_OVER.check(
                    engine.status().epoch() == topology.assignment().epoch()
                            && !engine.executors().isEmpty(),
                    worker);
            NO_SPOUT_STAYS_PAUSED.check(!engine.isPaused() && engine.isActive() == topology.active(), worker);
            WORKERS_HAVE_THE_SETTINGS_IN_FORCE.check(engine.conf().equals(settings), worker, engine.conf(), settings);
            executors.addAll(engine.executors());
        }
        List<TaskRange> wanted = Auditor.executorsOf(topology);
        EVERY_EXECUTOR_RUNS_ONCE.check(
                executors.stream().sorted().toList().equals(wanted), id, executors.size(), wanted.size());
        EVERY_TOPOLOGY_HAS_ITS_WORKERS.check(
                workers.size() == Math.min(topology.shape().workers(), wanted.size()), id, workers.size());
    }
}
