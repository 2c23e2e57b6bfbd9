package io.gale.window;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Windows by the times that elements carry. Elements wait until the watermark reaches them, and are then admitted in
 * the order of their times. So what the windows hold does not depend on the order of arrival.
 *
 * <p>A slide that is a duration ends windows on its multiples. One that is a count ends a window at every so many
 * elements, at the time of the last of them.
 */
public final class EventTimeWindows<T> extends Windows<T> {
    /** Times are held within this, some 70 million years, so that no sum overflows on a marker like Long.MAX_VALUE. */
    private static final long FARTHEST = Long.MAX_VALUE / 4;

    private List<Stamped<T>> waiting = new ArrayList<>();
    private long earliestWaiting = Long.MAX_VALUE;
    private long watermark = NEVER;
    private long lastEnd = NEVER;

    public EventTimeWindows(WindowShape shape, WindowListener<T> listener) {
        super(shape, listener);
    }

    static long bounded(long time) {
        return Math.max(-FARTHEST, Math.min(time, FARTHEST));
    }

    /** Adds an element, unless it is late: before the watermark, or in a window that has fired. */
    public boolean add(T element, long time) {
        long stamp = bounded(time);
        if (stamp < watermark || stamp <= lastEnd) {
            return false;
        }
        waiting.add(enter(element, stamp));
        earliestWaiting = Math.min(earliestWaiting, stamp);
        return true;
    }

    /**
     * Moves the watermark, unless that would be backwards, and fires the windows that are complete. An element that is
     * stamped with the watermark itself is on time, so a window that ends just there stays open.
     */
    public void advance(long to) {
        watermark = Math.max(watermark, bounded(to));
        fireUpTo(shape.slide().isCount() ? watermark : watermark - 1);
    }

    /** Gives up waiting for elements that are stamped with the watermark, and fires a window that ends there. */
    public void closeAtWatermark() {
        if (watermark != NEVER) {
            fireUpTo(watermark);
        }
    }

    /** The time before which elements are late; {@link Long#MIN_VALUE} at first. */
    public long watermark() {
        return watermark;
    }

    private void fireUpTo(long time) {
        if ((shape.slide().isCount() ? earliestWaiting : nextEnd(earliestWaiting)) > time) {
            return;
        }
        waiting.sort(Stamped.BY_TIME); // Linear on input that is nearly in order.
        int admitted = shape.slide().isCount() ? slideByCount(time) : slideByTime(time);
        waiting = new ArrayList<>(waiting.subList(admitted, waiting.size()));
        earliestWaiting = waitingTime(0);
    }

    private int slideByCount(long time) {
        int next = 0;
        for (; waitingTime(next) <= time; next++) {
            Stamped<T> entry = waiting.get(next);
            if (admit(entry)) {
                expire(entry.time());
                fire(entry.time());
            }
        }
        return next;
    }

    private int slideByTime(long time) {
        int next = 0;
        for (long end = nextEnd(waitingTime(next)); end <= time; end = nextEnd(waitingTime(next))) {
            for (; waitingTime(next) <= end; next++) {
                admit(waiting.get(next));
            }
            lastEnd = end;
            expire(end);
            fire(end);
        }
        return next;
    }

    /** The end of the next window that can hold anything, given the time of the first element that waits. */
    private long nextEnd(long firstWaiting) {
        long slide = shape.slide().size();
        if (oldest() != null) {
            return lastEnd + slide;
        }
        return firstWaiting == Long.MAX_VALUE ? Long.MAX_VALUE : -Math.floorDiv(-firstWaiting, slide) * slide;
    }

    private long waitingTime(int index) {
        return index < waiting.size() ? waiting.get(index).time() : Long.MAX_VALUE;
    }

    @Override
    public Stream<Stamped<T>> held() {
        return Stream.concat(super.held(), waiting.stream());
    }

    @Override
    public Progress progress() {
        return progress(lastEnd, watermark);
    }

    @Override
    void restored(Progress progress, List<Stamped<T>> stillWaiting) {
        waiting = new ArrayList<>(stillWaiting);
        earliestWaiting = waitingTime(0);
        lastEnd = progress.lastEnd();
        watermark = progress.watermark();
    }

    @Override
    boolean arrivesInOrder() {
        return false;
    }
}
