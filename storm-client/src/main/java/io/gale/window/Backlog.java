package io.gale.window;

import java.util.Arrays;
import java.util.List;

/**
 * A queue of entries, any stretch of which can be handed out without a copy. No slot is ever written twice: when the
 * array is full, or mostly behind the head, the rest moves to a new one, and the old one lives on in its slices.
 */
final class Backlog<T> {
    private static final int LEAST_CAPACITY = 16;

    private Stamped<T>[] slots = allocate(LEAST_CAPACITY);
    private int head;
    private int tail;
    /** The last slot whose entry arrived before that of the slot before it; 0 if there is none. */
    private int lastOvertaken;

    int size() {
        return tail - head;
    }

    void add(Stamped<T> entry) {
        if (tail == slots.length) {
            move();
        }
        if (tail > head && slots[tail - 1].arrival() > entry.arrival()) {
            lastOvertaken = tail;
        }
        slots[tail++] = entry;
    }

    Stamped<T> oldest() {
        return slots[head];
    }

    Stamped<T> removeOldest() {
        Stamped<T> entry = slots[head++];
        if (head > LEAST_CAPACITY && head > 4 * size()) {
            move();
        }
        return entry;
    }

    void clear() {
        head = tail;
        move();
    }

    List<Stamped<T>> entries() {
        return Arrays.asList(slots).subList(head, tail);
    }

    /** The elements as they are now, but for the oldest few. */
    List<T> elements(int skipped) {
        int from = head + skipped;
        return new Slice<>(Arrays.asList(slots), from, tail, lastOvertaken <= from);
    }

    private void move() {
        int size = size();
        Stamped<T>[] next = allocate(Math.max(LEAST_CAPACITY, 2 * size));
        System.arraycopy(slots, head, next, 0, size);
        slots = next;
        lastOvertaken = Math.max(0, lastOvertaken - head);
        head = 0;
        tail = size;
    }

    @SuppressWarnings("unchecked") // Only entries of T are put in.
    private static <T> Stamped<T>[] allocate(int capacity) {
        return (Stamped<T>[]) new Stamped<?>[capacity];
    }
}
