package io.gale.engine.outbox;

import io.gale.engine.flow.Routes;
import io.gale.engine.flow.Signal;
import io.gale.engine.grouping.Groupers;
import io.gale.engine.stats.Meters;
import io.gale.engine.stats.TimeSheet;
import io.gale.topology.TaskRange;
import org.jspecify.annotations.Nullable;

/**
 * The one lock through which an executor sends, from its own thread or any other, and the rules for when what it
 * sent is published.
 *
 * <p>Whatever is in a lane gets published without further help from user code: at once if the sender is another
 * thread or the {@link Pace} is eager; otherwise when a batch fills, when the executor waits, or by the
 * {@link Sweeper} within two of its rounds. What a window refused follows as soon as that window opens.
 *
 * <p>The lock is never held across a call of a spout, a bolt or a hook, nor while waiting for room.
 */
public final class Outbox {
    /** Fewer operations than this, left for a whole round of the sweeper, mean that user code has slowed down. */
    private static final int FEW = 16;

    private final SendLock lock = new SendLock();
    private final Lanes lanes;
    private final Router router;
    private final Pace pace = new Pace();
    private final Thread owner;
    private final Signal ownersSignal;
    private final TimeSheet timeSheet;
    private final Sweeper sweeper;
    private final TaskRange tasks;

    // Written under the lock.
    private long operations;
    private long operationsAtFlush;
    private volatile boolean unpublished;
    private volatile boolean closed;

    private volatile boolean flushWanted;
    private final Object room = new Object();
    private long openings; // Guarded by room.

    public Outbox(
            Wiring wiring,
            TaskRange tasks,
            Routes routes,
            Thread owner,
            Signal ownersSignal,
            Sweeper sweeper,
            Faults faults,
            Meters meters) {
        this.tasks = tasks;
        this.owner = owner;
        this.ownersSignal = ownersSignal;
        this.sweeper = sweeper;
        timeSheet = meters.timeSheet();
        // Another thread may be the one that clears the backlog, after the owner has last looked at it.
        lanes = new Lanes(wiring, tasks.first(), routes, faults, this::windowOpened, ownersSignal::wake);
        router = new Router(wiring, lanes, faults, meters);
    }

    /** Resolves the executor's streams, before its first emit. */
    public void declareStreams(Groupers groupers) {
        exclusively(() -> router.declare(tasks, groupers));
    }

    /** Begins an operation, which {@link #finishEmit()} or {@link #finish()} ends. */
    public Router lock() {
        lock.lock();
        return router;
    }

    /** Begins an operation, unless another thread is in one. */
    public @Nullable Router tryLock() {
        return lock.tryLock() ? router : null;
    }

    /** Ends an operation that sent no tuple. Never waits. */
    public void finish() {
        try {
            publishByPace();
        } finally {
            lock.unlock();
        }
    }

    /** Ends an emit. If one call has emitted more than the backlog may hold, this waits for room. */
    public void finishEmit() {
        boolean overfull;
        try {
            publishByPace();
            overfull = lanes.hasBacklog() && lanes.isOverfull();
        } finally {
            lock.unlock();
        }
        if (overfull) {
            awaitRoom();
        }
    }

    /** Ends an operation that sent nothing at all. */
    public void unlock() {
        lock.unlock();
    }

    private void publishByPace() {
        operations++;
        if (!isOwner()) {
            flushLocked();
        } else if (!pace.isDeferred()) {
            long start = System.nanoTime();
            flushLocked();
            pace.published(start, System.nanoTime());
        } else if (!unpublished) {
            unpublished = true;
            sweeper.alert();
        }
    }

    /** Publishes all that the windows allow. */
    public void flush() {
        if (unpublished || flushWanted) {
            lock.lock();
            try {
                flushLocked();
            } finally {
                lock.unlock();
            }
        }
    }

    private void flushLocked() {
        if (flushWanted) {
            flushWanted = false;
        }
        lanes.flush();
        operationsAtFlush = operations;
        if (unpublished) {
            unpublished = false;
        }
    }

    /** Whether the executor should {@link #flush()}, or stop taking input, before its next call of user code. */
    public boolean needsAttention() {
        return flushWanted || lanes.hasBacklog();
    }

    /** Whether a full batch waits for its window. The executor takes no input meanwhile; it is woken for a flush. */
    public boolean isHeldBack() {
        return lanes.hasBacklog();
    }

    public boolean isOwner() {
        return Thread.currentThread().equals(owner);
    }

    /** Whether the executor has stopped for good. Threads that user code left behind may still try to send. */
    public boolean isClosed() {
        return closed;
    }

    /** The executor's thread has waited this long. */
    public void rested(long forNanos, long nowNanos) {
        pace.rested(forNanos, nowNanos);
    }

    /** Keeps batches to this many tuples. */
    public void limitBatches(int tuples) {
        exclusively(() -> lanes.limitBatches(tuples));
    }

    /** Switches to a new placement. */
    public void reroute(Routes routes, Strays strays) {
        exclusively(() -> lanes.reroute(routes, strays::forward));
        windowOpened();
    }

    /** Lets this many more bytes pass closed windows, beginning with what is held back. */
    public void overdraw(long bytes) {
        exclusively(() -> {
            lanes.overdraw(bytes);
            flushLocked();
        });
        windowOpened();
    }

    /** Releases any thread that waits for room. */
    public void close() {
        closed = true;
        windowOpened();
    }

    /** How many operations there have been, if all that they sent is published; otherwise -1. */
    public long settledOperations() {
        if (!lock.tryLock()) {
            return -1;
        }
        try {
            flushLocked();
            return lanes.isEmpty() ? operations : -1;
        } finally {
            lock.unlock();
        }
    }

    /** The sweeper's round: asks the executor to flush, or flushes if it was asked before. Returns whether to go on. */
    boolean sweep() {
        if (!flushWanted) {
            if (!unpublished) {
                return false;
            }
            flushWanted = true;
        } else if (lock.tryLock()) {
            try {
                if (unpublished && operations - operationsAtFlush < FEW) {
                    pace.slowedDown();
                }
                flushLocked();
            } finally {
                lock.unlock();
            }
        }
        return true;
    }

    private void windowOpened() {
        flushWanted = true;
        ownersSignal.wake();
        sweeper.alert();
        synchronized (room) {
            openings++;
            room.notifyAll();
        }
    }

    private void awaitRoom() {
        if (isOwner()) {
            timeSheet.begin(TimeSheet.Activity.HELD_BACK, System.nanoTime());
        }
        try {
            for (long seen = openings(); !closed && isOverfullAfterFlush(); seen = openings()) {
                synchronized (room) {
                    while (openings == seen) {
                        room.wait();
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for room to emit. The tuple will be sent.", e);
        } finally {
            if (isOwner()) {
                long now = System.nanoTime();
                rested(timeSheet.begin(TimeSheet.Activity.BUSY, now), now);
            }
        }
    }

    private long openings() {
        synchronized (room) {
            return openings;
        }
    }

    private boolean isOverfullAfterFlush() {
        lock.lock();
        try {
            flushLocked();
            return lanes.isOverfull();
        } finally {
            lock.unlock();
        }
    }

    private void exclusively(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
