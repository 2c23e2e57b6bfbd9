package io.gale.window;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Windows by the order and time of arrival. A slide that is a count fires within {@link #add}. One that is a duration
 * fires within {@link #advance}, at a fixed rate from the start; however late that call is, no element falls between
 * two windows that touch.
 */
public final class ProcessingTimeWindows<T> extends Windows<T> {
    /** How often to look for expired elements when no trigger does. */
    private static final long SWEEP_MILLIS = 250;

    private final LongSupplier clock;
    /** Whether it makes no difference when within a slide an element arrives, so that the clock need not be read. */
    private final boolean wholeSlides;

    private long nextEnd;
    private long latestStamp = NEVER;

    /** Starts now, by a clock of milliseconds that never goes back, such as {@link #steadyClock()}. */
    public ProcessingTimeWindows(WindowShape shape, WindowListener<T> listener, LongSupplier clock) {
        super(shape, listener);
        this.clock = clock;
        wholeSlides = shape.slide().isDuration()
                && shape.length().size() % shape.slide().size() == 0;
        nextEnd = clock.getAsLong() + shape.slide().size();
    }

    /** The time of day, read once and counted on from there, so that setting the system's clock disturbs no window. */
    public static LongSupplier steadyClock() {
        long startMillis = System.currentTimeMillis();
        long startNanos = System.nanoTime();
        return () -> startMillis + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    /** Adds an element that arrives now. */
    public void add(T element) {
        long time = shape.length().isCount() ? 0 : stamp();
        if (admit(enter(element, time))) {
            long end = shape.length().isCount() ? clock.getAsLong() : time;
            expire(end);
            fire(end);
        }
    }

    /** An element that arrives while a trigger is overdue belongs to that trigger's window. */
    private long stamp() {
        long time;
        if (shape.slide().isCount()) {
            time = clock.getAsLong();
        } else if (wholeSlides) {
            time = nextEnd;
        } else {
            time = Math.max(nextEnd - shape.slide().size() + 1, Math.min(clock.getAsLong(), nextEnd));
        }
        latestStamp = Math.max(latestStamp, time); // What was restored may come from a clock that is ahead.
        return latestStamp;
    }

    /** Whether anything happens by the clock, so that {@link #advance} has to be called. */
    public boolean needsAdvancing() {
        return shape.length().isDuration() || shape.slide().isDuration();
    }

    /** Does what is due by now, and returns the milliseconds until it should be called again. */
    public long advance() {
        if (shape.slide().isCount()) {
            expire(clock.getAsLong());
            return SWEEP_MILLIS;
        }
        long slide = shape.slide().size();
        if (clock.getAsLong() >= nextEnd) {
            if (shape.hasGapsInTime()) {
                expire(nextEnd);
            } else {
                expireShown(nextEnd);
            }
            fire(nextEnd);
            // Triggers that were missed meanwhile are skipped: making up for them would leave no time for input.
            nextEnd += ((clock.getAsLong() - nextEnd) / slide + 1) * slide;
        }
        return Math.max(0, nextEnd - clock.getAsLong());
    }

    @Override
    public Progress progress() {
        boolean slideUnderWay = shape.slide().isDuration() && oldest() != null;
        return progress(slideUnderWay ? nextEnd - shape.slide().size() : NEVER, NEVER);
    }

    @Override
    void restored(Progress progress, List<Stamped<T>> waiting) {
        latestStamp = held().mapToLong(Stamped::time).max().orElse(NEVER);
        if (progress.lastEnd() != NEVER && shape.slide().isDuration()) {
            // Or each restart would put off a long window's end by a whole slide.
            nextEnd = Math.min(nextEnd, progress.lastEnd() + shape.slide().size());
        }
    }

    @Override
    boolean arrivesInOrder() {
        return true;
    }
}
