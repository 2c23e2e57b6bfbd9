package io.gale.engine.grouping;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The receivers of the tuple being emitted. Reused from one emit to the next. */
public final class Targets {
    private int[] tasks = new int[4];
    private int size;
    /** Most emits have one receiver, and return the same list each time that it is the same. */
    private final List<@Nullable List<Integer>> singles = new ArrayList<>();

    public void clear() {
        size = 0;
    }

    public void add(int task) {
        if (size == tasks.length) {
            tasks = Arrays.copyOf(tasks, 2 * size);
        }
        tasks[size++] = task;
    }

    public int size() {
        return size;
    }

    public int get(int index) {
        return tasks[index];
    }

    /** What {@code emit} returns: an unmodifiable copy. */
    public List<Integer> toList() {
        if (size == 1) {
            return single(tasks[0]);
        }
        Integer[] boxed = new Integer[size];
        for (int i = 0; i < size; i++) {
            boxed[i] = tasks[i];
        }
        return List.of(boxed);
    }

    private List<Integer> single(int task) {
        while (singles.size() <= task) {
            singles.add(null);
        }
        List<Integer> single = singles.get(task);
        if (single == null) {
            single = List.of(task);
            singles.set(task, single);
        }
        return single;
    }
}
