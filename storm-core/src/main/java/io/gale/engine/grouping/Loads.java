package io.gale.engine.grouping;

import io.gale.engine.flow.ExecutorLoad;
import io.gale.engine.flow.Routes;
import io.gale.topology.TaskRange;
import java.util.Map;

/** Where the tasks are and how busy, at one moment. Immutable; a new one has a higher version. */
public final class Loads {
    private final long version;
    private final Routes routes;
    private final Map<TaskRange, ExecutorLoad> executors;

    public Loads(long version, Routes routes, Map<TaskRange, ExecutorLoad> executors) {
        this.version = version;
        this.routes = routes;
        this.executors = Map.copyOf(executors);
    }

    long version() {
        return version;
    }

    public Routes routes() {
        return routes;
    }

    ExecutorLoad of(int task) {
        return executors.getOrDefault(routes.destination(task).tasks(), ExecutorLoad.IDLE);
    }
}
