package io.gale.stats;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A sliding window over one executor's cumulative tallies. It keeps one every tenth of its length, and subtracts the
 * oldest that is within the length. So it covers nine tenths of the length or more, and what it covers is exact.
 */
final class Window {
    static final int STEPS = 10;

    private final long lengthNanos;
    private final Deque<Tally> marks = new ArrayDeque<>(STEPS + 1);

    Window(Duration length) {
        lengthNanos = length.toNanos();
        marks.add(Tally.NOTHING);
    }

    /** Moves the window's end to the given tally, and returns what is in it. */
    Tally advance(Tally now) {
        while (marks.size() > 1 && now.nanos() - marks.getFirst().nanos() > lengthNanos) {
            marks.removeFirst();
        }
        // By the grid and not by distance, or samples that come a little early would double the step.
        if (step(now) > step(marks.getLast())) {
            marks.addLast(now);
        }
        return now.minus(marks.getFirst());
    }

    private long step(Tally tally) {
        return tally.nanos() / (lengthNanos / STEPS);
    }

    int marks() {
        return marks.size();
    }
}
