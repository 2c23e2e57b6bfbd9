package org.apache.storm.scheduler;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An executor, known by the first and last of the tasks that it runs. */
public class ExecutorDetails {
    public final int startTask;
    public final int endTask;

    public ExecutorDetails(int startTask, int endTask) {
        this.startTask = startTask;
        this.endTask = endTask;
    }

    public int getStartTask() {
        return startTask;
    }

    public int getEndTask() {
        return endTask;
    }

    /** The first and the last task. */
    public List<Long> toList() {
        return List.of((long) startTask, (long) endTask);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ExecutorDetails that && startTask == that.startTask && endTask == that.endTask;
    }

    @Override
    public int hashCode() {
        return startTask + 13 * endTask;
    }

    @Override
    public String toString() {
        return "[" + startTask + ", " + endTask + "]";
    }
}
