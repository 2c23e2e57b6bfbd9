package io.gale.task;

import org.apache.storm.task.TopologyContext;

/**
 * Frees what a task must not leave behind in a JVM that runs on, as after a rebalance or in a local cluster. That cannot
 * be left to {@code cleanup}: a subclass may override it, and a task whose {@code prepare} threw never gets it.
 */
public interface TaskEnd {
    /** The name of the task data under which the engine leaves it. */
    String TASK_DATA = "__end";

    /** Has a job run once the task is over, after any {@code cleanup}. Without a running topology it never runs. */
    static void register(TopologyContext context, Runnable job) {
        if (context.getTaskData(TASK_DATA) instanceof TaskEnd end) {
            end.add(job);
        }
    }

    /** Any thread may call this. */
    void add(Runnable job);
}
