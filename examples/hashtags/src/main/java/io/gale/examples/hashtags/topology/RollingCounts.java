package io.gale.examples.hashtags.topology;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Counts hashtags over the latest so many slots of time. A hashtag keeps its first spelling until it has left them. */
final class RollingCounts {
    private final int length;
    private final Deque<Map<String, Long>> slots = new ArrayDeque<>();
    private final Map<String, Ranked> totals = new HashMap<>();

    RollingCounts(int length) {
        this.length = length;
        slots.add(new HashMap<>());
    }

    void count(String key, String spelling) {
        slots.getLast().merge(key, 1L, Long::sum);
        add(key, spelling, 1);
    }

    /** Starts a new slot, and forgets the oldest if the window is full. */
    void advance() {
        slots.add(new HashMap<>());
        if (slots.size() > length) {
            slots.remove().forEach((key, count) -> add(key, key, -count));
        }
    }

    /** Every hashtag in the window. */
    Collection<Ranked> totals() {
        return totals.values();
    }

    private void add(String key, String spelling, long amount) {
        totals.merge(
                key,
                new Ranked(key, spelling, amount),
                (known, unused) ->
                        known.count() + amount == 0 ? null : new Ranked(key, known.spelling(), known.count() + amount));
    }
}
