package io.gale.simulation;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.function.BooleanSupplier;

/** The fake clock, in milliseconds, and the only source of chance. One thread runs everything, in order of time. */
public final class Timeline {
    private final Queue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::at).thenComparingLong(Event::number));
    private final Random random;
    private long now;
    private long scheduled;

    private record Event(long at, long number, Runnable task) {}

    Timeline(long seed) {
        // The first values of Random barely differ between neighbouring seeds.
        random = new Random(new Random(seed).nextLong());
    }

    public long now() {
        return now;
    }

    public void after(long millis, Runnable task) {
        events.add(new Event(now + millis, scheduled++, task));
    }

    /** Both ends are included. */
    public int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    public boolean happens(double probability) {
        return probability > 0 && random.nextDouble() < probability;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    void runFor(long millis) {
        long end = now + millis;
        while (!events.isEmpty() && events.element().at() <= end) {
            Event event = events.remove();
            now = event.at();
            event.task().run();
        }
        now = end;
    }

    /** Looks once a second, and stops when the condition holds or the time is up. */
    void runUntil(BooleanSupplier condition, long longestMillis) {
        long end = now + longestMillis;
        do {
            runFor(1_000);
        } while (now < end && !condition.getAsBoolean());
    }

    /** Differs between two runs that took different courses. */
    long eventCount() {
        return scheduled;
    }
}
