package io.gale.task;

import org.apache.storm.task.TopologyContext;

/**
 * Runs jobs on a bolt task's own thread, between its calls of {@code execute}. So a job needs no lock, and what it
 * throws ends the worker as it would from {@code execute}. Like input, jobs wait while the task is held back; like
 * ticks, they pass queued tuples and wait for a rebalance. None runs after {@code cleanup}.
 */
public interface TaskTimer {
    /** The name of the task data under which the engine leaves the timer. */
    String TASK_DATA = "__timer";

    /** The timer of a bolt task. */
    static TaskTimer of(TopologyContext context) {
        if (context.getTaskData(TASK_DATA) instanceof TaskTimer timer) {
            return timer;
        }
        throw new IllegalStateException(
                "This bolt needs the context of a running topology. Test it in a LocalCluster.");
    }

    /** Runs a job once, no sooner than the delay. Only the task's own thread may call this. */
    void schedule(long delayMillis, Runnable job);

    /** Runs a job again and again, with a period between the end of one run and the start of the next. */
    default void repeat(long periodMillis, Runnable job) {
        schedule(periodMillis, () -> {
            job.run();
            repeat(periodMillis, job);
        });
    }

    /** Whether spouts may emit now: the topology is neither deactivated nor paused. */
    boolean isTopologyActive();
}
