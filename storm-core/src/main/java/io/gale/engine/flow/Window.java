package io.gale.engine.flow;

import java.util.ArrayList;
import java.util.List;

/**
 * How much the senders of one worker may have outstanding towards one executor, near or far.
 *
 * <p>It closes when any of its three limits is reached, and opens when all are down to half, so that senders run in
 * long strides. A sender that was refused is always told when it opens. One batch of any size passes an open
 * window, and each sender that waited may send one even if another has closed it again, so none starves.
 */
public final class Window implements Credit {
    /** Until the executor has shown how fast it is, little may queue for it. */
    public static final int FIRST_LIMIT = 16;

    /** A sender that was refused. */
    public interface Waiter {
        /** The window has opened. Called on the thread that released the room; must not block. */
        void granted();
    }

    private final long byteLimit;
    private volatile int tupleLimit;
    private volatile int batchLimit;
    private volatile boolean closed;

    // Guarded by this.
    private long tuples;
    private long bytes;
    private long batches;
    private long refusals;
    private List<Waiter> waiters = new ArrayList<>();

    public Window(int tupleLimit, long byteLimit, int batchLimit) {
        this.tupleLimit = tupleLimit;
        this.byteLimit = byteLimit;
        this.batchLimit = batchLimit;
    }

    /** Whether a batch may be sent now. If not, the waiter is told once, when that changes. */
    public boolean admits(Waiter waiter) {
        if (!closed) {
            return true;
        }
        synchronized (this) {
            if (closed) {
                waiters.add(waiter);
                refusals++;
            }
            return !closed;
        }
    }

    /** Counts a batch as outstanding, admitted or not. Returns the bytes now outstanding. */
    public synchronized long take(Batch batch) {
        tuples += batch.count();
        bytes += batch.bytes();
        batches++;
        if (tuples >= tupleLimit || bytes >= byteLimit || batches >= batchLimit) {
            closed = true;
        }
        return bytes;
    }

    @Override
    public void release(long tuples, long bytes, long batches) {
        List<Waiter> granted;
        synchronized (this) {
            this.tuples -= tuples;
            this.bytes -= bytes;
            this.batches -= batches;
            if (!closed
                    || this.tuples > tupleLimit / 2
                    || this.bytes > byteLimit / 2
                    || this.batches > batchLimit / 2) {
                return;
            }
            closed = false;
            granted = waiters;
            waiters = new ArrayList<>();
        }
        granted.forEach(Waiter::granted);
    }

    public boolean isClosed() {
        return closed;
    }

    /** How often a sender has had to wait. */
    public synchronized long refusals() {
        return refusals;
    }

    public int tupleLimit() {
        return tupleLimit;
    }

    public long byteLimit() {
        return byteLimit;
    }

    public int batchLimit() {
        return batchLimit;
    }

    /** Takes effect as batches come and go. */
    public void limitTuples(int limit) {
        tupleLimit = limit;
    }

    /** Takes effect as batches come and go. */
    public void limitBatches(int limit) {
        batchLimit = limit;
    }
}
