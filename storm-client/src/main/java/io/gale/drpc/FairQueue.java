package io.gale.drpc;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A bounded, blocking queue that takes turns between keys and keeps the order within each. Thread-safe. */
public final class FairQueue<T> {
    private record Line<T>(@Nullable Object key, Queue<T> items) {}

    private final int capacity;
    private final Map<@Nullable Object, Line<T>> lines = new HashMap<>();
    private final Queue<Line<T>> turns = new ArrayDeque<>();
    private int size;

    /** The capacity counts items, of all keys together. */
    public FairQueue(int capacity) {
        this.capacity = capacity;
    }

    /** Adds an item, waiting for room. */
    public synchronized void put(@Nullable Object key, T item) throws InterruptedException {
        while (size == capacity) {
            wait();
        }
        Line<T> line = lines.get(key);
        if (line == null) {
            line = new Line<>(key, new ArrayDeque<>());
            lines.put(key, line);
            turns.add(line);
        }
        line.items().add(item);
        size++;
        notifyAll();
    }

    /** Removes the oldest item of the key whose turn it is, waiting for one. */
    public synchronized T take() throws InterruptedException {
        while (size == 0) {
            wait();
        }
        Line<T> line = turns.remove();
        T item = line.items().remove();
        if (line.items().isEmpty()) {
            lines.remove(line.key());
        } else {
            turns.add(line);
        }
        size--;
        notifyAll();
        return item;
    }

    /** Drops every item, which releases whoever waits for room. */
    public synchronized void clear() {
        lines.clear();
        turns.clear();
        size = 0;
        notifyAll();
    }
}
