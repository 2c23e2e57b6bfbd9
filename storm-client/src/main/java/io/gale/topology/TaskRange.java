package io.gale.topology;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A run of task ids, both ends included. An executor is known by the range that it runs. */
public record TaskRange(int first, int last) implements Comparable<TaskRange> {
    private static final Comparator<TaskRange> ORDER =
            Comparator.comparingInt(TaskRange::first).thenComparingInt(TaskRange::last);

    public TaskRange {
        if (first > last) {
            throw new IllegalArgumentException("Tasks " + first + " to " + last + " are not a range");
        }
    }

    /** The number of tasks. */
    public int size() {
        return last - first + 1;
    }

    /** Whether the task is in this range. */
    public boolean contains(int task) {
        return task >= first && task <= last;
    }

    /** The task ids, ascending. */
    public List<Integer> tasks() {
        return IntStream.rangeClosed(first, last).boxed().toList();
    }

    @Override
    public int compareTo(TaskRange other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return "[" + first + "-" + last + "]";
    }
}
