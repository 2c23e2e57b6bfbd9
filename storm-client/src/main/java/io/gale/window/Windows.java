package io.gale.window;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The windows over one sequence of elements. Elements are admitted in the order of their times, so each window is a
 * stretch of one queue, and costs the same whatever its size. The subclasses say when to admit and when to fire.
 *
 * <p>It has no thread and no lock: one thread drives it, and the listener is called from within that thread's calls.
 */
public abstract sealed class Windows<T> permits ProcessingTimeWindows, EventTimeWindows {
    static final long NEVER = Long.MIN_VALUE;

    final WindowShape shape;
    private final WindowListener<T> listener;
    private final Backlog<T> backlog = new Backlog<>();
    private List<Stamped<T>> expired = new ArrayList<>();
    /** How many of {@link #expired}, from the first on, were in the last window. */
    private int expiredShown;
    /** How many of the backlog, from the oldest on, were in the last window. */
    private int shown;

    private long arrivals;
    private long sinceTrigger;

    Windows(WindowShape shape, WindowListener<T> listener) {
        this.shape = shape;
        this.listener = listener;
    }

    /** How many elements have been accepted. */
    public final long arrivals() {
        return arrivals;
    }

    /** The entries that have entered and are not released. */
    public Stream<Stamped<T>> held() {
        return backlog.entries().stream();
    }

    /** The released entries that the next window will list as expired. */
    public final List<Stamped<T>> expired() {
        return List.copyOf(expired);
    }

    /** Where the windows stand. Cheap. Not to be asked for from within the listener. */
    public abstract Progress progress();

    /** A copy of everything. Not to be asked for from within the listener. */
    public final Snapshot<T> snapshot() {
        return new Snapshot<>(progress(), held().toList(), expired());
    }

    /** Replaces everything with a snapshot of windows of the same shape. The listener hears nothing of it. */
    public final void restore(Snapshot<T> snapshot) {
        Progress progress = snapshot.progress();
        List<Stamped<T>> held = new ArrayList<>(snapshot.held());
        held.sort(Stamped.BY_TIME);
        backlog.clear();
        held.subList(0, progress.admitted()).forEach(backlog::add);
        expired = new ArrayList<>(snapshot.expired());
        expiredShown = expired.size();
        shown = progress.shown();
        arrivals = progress.arrivals();
        sinceTrigger = progress.sinceTrigger();
        restored(progress, held.subList(progress.admitted(), held.size()));
    }

    /** Takes up the subclass's part of a snapshot. */
    abstract void restored(Progress progress, List<Stamped<T>> waiting);

    final Progress progress(long lastEnd, long watermark) {
        return new Progress(arrivals, backlog.size(), shown, sinceTrigger, lastEnd, watermark);
    }

    final Stamped<T> enter(T element, long time) {
        Stamped<T> entry = new Stamped<>(element, time, arrivals++);
        listener.entered(entry);
        return entry;
    }

    /** Makes an entry the newest of the window. Returns whether that completes a slide that is a count. */
    final boolean admit(Stamped<T> entry) {
        backlog.add(entry);
        if (shape.length().isCount() && backlog.size() > shape.length().size()) {
            releaseOldest();
        }
        if (shape.slide().isDuration() || ++sinceTrigger < shape.slide().size()) {
            return false;
        }
        sinceTrigger = 0;
        return true;
    }

    /** The oldest entry that is admitted and not released. */
    final @Nullable Stamped<T> oldest() {
        return backlog.size() == 0 ? null : backlog.oldest();
    }

    /** Releases the entries that are too old for a window with this end. */
    final void expire(long end) {
        expire(end, backlog.size());
    }

    /** Does the same, but spares those that have been in no window yet. */
    final void expireShown(long end) {
        expire(end, shown);
    }

    private void expire(long end, int most) {
        if (shape.length().isDuration()) {
            long start = end - shape.length().size();
            for (int left = most; left > 0 && backlog.oldest().time() <= start; left--) {
                releaseOldest();
            }
        }
    }

    /** Fires what is admitted as a window, if there is anything, and releases what the next window cannot hold. */
    final void fire(long end) {
        int size = backlog.size();
        if (size == 0) {
            // What fell between windows would pile up for as long as nothing fell into one.
            expired.subList(expiredShown, expired.size()).clear();
            return;
        }
        Pane<T> window = new Pane<>(
                backlog.elements(0),
                backlog.elements(shown),
                new Slice<>(expired, 0, expired.size(), arrivesInOrder()),
                shape.length().isCount() ? null : end - shape.length().size(),
                end);
        expired = new ArrayList<>();
        expiredShown = 0;
        shown = size;
        listener.fired(window);
        if (shape.isDisjoint()) {
            while (backlog.size() > 0) {
                releaseOldest();
            }
        } else if (shape.slide().isDuration()) {
            expire(end + shape.slide().size());
        }
    }

    /** Whether the order of time is always the order of arrival. */
    abstract boolean arrivesInOrder();

    private void releaseOldest() {
        Stamped<T> entry = backlog.removeOldest();
        expired.add(entry);
        if (shown > 0) {
            shown--;
            expiredShown++;
        }
        listener.released(entry);
    }
}
