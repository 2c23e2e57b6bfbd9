package io.gale.engine.executor;

import io.gale.engine.stats.ExecutorStatistics;
import io.gale.task.WorkerScope;
import java.util.List;
import org.apache.storm.task.TopologyContext;

/** Works beside a worker's tasks without being one of them, as metrics do. It costs a tuple nothing. */
public interface Companion {
    /** Called once, before the worker's hooks, where the topology's classes can be loaded. */
    default void start(WorkerScope scope) {}

    /**
     * Called on the thread of a spout or bolt task that has just opened.
     *
     * @return what to run before the task is cleaned up
     */
    Runnable join(OpenTask task);

    /** A task, as its companion sees it. */
    interface OpenTask {
        TopologyContext context();

        /** Emits an untracked tuple through the task's collector. Any thread may call this. */
        void emit(String stream, List<Object> values);

        /** Runs a job at a fixed rate, between calls of the task's own code, also while the task is held back. */
        void every(int seconds, Runnable job);

        /** Runs a job once, in the same way, unless the task ends first. Any thread may call this. */
        void soon(Runnable job);

        /** Records an error of the task's component. The task goes on. */
        void reportError(Throwable error);

        /** The figures of the task's executor. Any thread may ask. */
        ExecutorStatistics statistics();
    }
}
