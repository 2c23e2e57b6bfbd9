package io.gale.engine;

import io.gale.engine.executor.Environment;
import io.gale.engine.executor.Executor;
import io.gale.engine.executor.Stop;
import io.gale.engine.flow.LocalDestination;
import io.gale.engine.flow.Routes;
import io.gale.engine.stats.ExecutorStatistics;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A worker's executors, from their making to the end of their retirement. The engine uses it under its own lock. */
final class Crew {
    private final Environment environment;
    private final Map<TaskRange, Executor> current = new TreeMap<>();
    private final List<Executor> unlaunched = new ArrayList<>();
    private final Set<Executor> retiring = new HashSet<>();
    private final List<ExecutorStatistics> lastFigures = new ArrayList<>();
    private Map<String, Object> conf;

    Crew(Environment environment, Map<String, Object> conf) {
        this.environment = environment;
        this.conf = conf;
    }

    /** The executors of the placement in force. */
    Collection<Executor> current() {
        return current.values();
    }

    /** Those too that are retiring, which come first. */
    List<Executor> all() {
        return Stream.concat(retiring.stream(), current.values().stream()).toList();
    }

    boolean runs(TaskRange tasks) {
        return current.containsKey(tasks);
    }

    boolean isRetiring() {
        return !retiring.isEmpty();
    }

    /** Makes the executors that are missing. Returns those that are no longer wanted, which now count as retiring. */
    List<Executor> reshape(List<TaskRange> wanted, Routes routes) {
        List<Executor> leaving = current.values().stream()
                .filter(executor -> !wanted.contains(executor.destination().tasks()))
                .toList();
        current.keySet().retainAll(wanted);
        unlaunched.removeAll(leaving);
        retiring.addAll(leaving);
        for (TaskRange tasks : wanted) {
            if (!runs(tasks)) {
                Executor executor = Executor.create(environment, tasks, routes, conf);
                current.put(tasks, executor);
                unlaunched.add(executor);
            }
        }
        return leaving;
    }

    Map<TaskRange, LocalDestination> destinations() {
        Map<TaskRange, LocalDestination> destinations = new HashMap<>();
        current.forEach((tasks, executor) -> destinations.put(tasks, executor.destination()));
        return destinations;
    }

    /** Starts the threads of the executors that are new. */
    void launch() {
        unlaunched.forEach(Executor::launch);
        unlaunched.clear();
    }

    /** {@link Stop#RETIRE} has finished with this executor. */
    void retired(Executor executor) {
        lastFigures.add(executor.statistics());
        retiring.remove(executor);
    }

    void reconfigure(Map<String, Object> topologyConf) {
        conf = topologyConf;
        current.values().forEach(executor -> executor.reconfigure(topologyConf));
    }

    /** The figures of each executor, and once more those of any that has retired. */
    List<ExecutorStatistics> statistics() {
        List<ExecutorStatistics> figures = new ArrayList<>(lastFigures);
        lastFigures.clear();
        all().forEach(executor -> figures.add(executor.statistics()));
        return figures;
    }
}
