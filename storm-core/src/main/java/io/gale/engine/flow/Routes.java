package io.gale.engine.flow;

import io.gale.topology.TaskRange;
import java.util.Arrays;
import java.util.Map;

/** The way to every task under one placement. Immutable. */
public final class Routes {
    public static final int SAME_WORKER = 0;
    public static final int SAME_HOST = 1;
    public static final int ELSEWHERE = 2;

    private final Destination[] destinations;
    private final int[] distances;

    /** Takes the distance of each destination. Together they must cover the tasks from 1 to {@code taskCount}. */
    public Routes(int taskCount, Map<Destination, Integer> executors) {
        destinations = new Destination[taskCount + 1];
        distances = new int[taskCount + 1];
        executors.forEach((destination, distance) -> {
            TaskRange tasks = destination.tasks();
            Arrays.fill(destinations, tasks.first(), tasks.last() + 1, destination);
            Arrays.fill(distances, tasks.first(), tasks.last() + 1, distance);
        });
    }

    public Destination destination(int task) {
        return destinations[task];
    }

    /** {@link #SAME_WORKER}, {@link #SAME_HOST} or {@link #ELSEWHERE}. */
    public int distance(int task) {
        return distances[task];
    }

    public int taskCount() {
        return destinations.length - 1;
    }
}
