package io.gale.engine.stats;

/** Where an executor's time goes. Its own thread writes; any thread reads. */
public final class TimeSheet {
    /** What an executor can be doing. */
    public enum Activity {
        BUSY,
        IDLE,
        HELD_BACK
    }

    private Activity current = Activity.IDLE;
    private long sinceNanos = System.nanoTime();
    private long busyNanos;
    private long heldBackNanos;

    /** Turns to another activity, and returns how long the last one took. */
    public synchronized long begin(Activity next, long nowNanos) {
        long spent = nowNanos - sinceNanos;
        if (current == Activity.BUSY) {
            busyNanos += spent;
        } else if (current == Activity.HELD_BACK) {
            heldBackNanos += spent;
        }
        current = next;
        sinceNanos = nowNanos;
        return spent;
    }

    /** What the executor is doing now. */
    public synchronized Activity current() {
        return current;
    }

    /** All time spent working, up to this moment. */
    public synchronized long busyNanos() {
        return busyNanos + ongoing(Activity.BUSY);
    }

    /** All time spent held back, up to this moment. */
    public synchronized long heldBackNanos() {
        return heldBackNanos + ongoing(Activity.HELD_BACK);
    }

    private long ongoing(Activity activity) {
        return current == activity ? System.nanoTime() - sinceNanos : 0;
    }
}
