package io.gale.local;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.TopologyRecord;
import io.gale.engine.Engine;
import io.gale.worker.Worker;
import io.gale.worker.WorkerLaunch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The workers that run in a local cluster, and what ended those that failed. Thread-safe. */
final class LocalWorkers {
    private static final int MAX_FAILURES = 1_000;

    private record Name(String topologyId, int port) {}

    private final Map<Name, Worker> running = new ConcurrentHashMap<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();

    void started(WorkerLaunch launch, Worker worker) {
        running.put(new Name(launch.topologyId(), launch.port()), worker);
    }

    void ended(WorkerLaunch launch, Worker worker) {
        worker.failure().filter(unused -> failures.size() < MAX_FAILURES).ifPresent(failures::add);
        running.remove(new Name(launch.topologyId(), launch.port()), worker);
    }

    List<Throwable> failures() {
        return List.copyOf(failures);
    }

    /** Returns the engines of these topologies, if they and no others run just as the records say. */
    Optional<List<Engine>> enginesOf(List<TopologyRecord> topologies) {
        List<Engine> engines = new ArrayList<>();
        for (TopologyRecord topology : topologies) {
            if (topology.rebalance() != null || topology.moving().isPresent()) {
                return Optional.empty();
            }
            for (AssignedWorker assigned : topology.workers()) {
                Optional<Engine> engine = Optional.ofNullable(running.get(new Name(topology.id(), assigned.port())))
                        .flatMap(worker -> worker.engineAt(topology.revision()));
                if (engine.isEmpty()) {
                    return Optional.empty();
                }
                engines.add(engine.get());
            }
        }
        return running.size() == engines.size() ? Optional.of(engines) : Optional.empty();
    }
}
