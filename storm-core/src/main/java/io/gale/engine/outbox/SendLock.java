package io.gale.engine.outbox;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A lock for one thread that takes it all the time and others that seldom do. It is not reentrant.
 *
 * <p>Unlocking is a plain release store, which halves the cost of an emit's locking. Without a fence the holder may
 * miss a waiter that has only just arrived, so that waiter parks for a bounded time and tries again.
 */
final class SendLock {
    private static final long RETRY_NANOS = 100_000;

    private final AtomicBoolean held = new AtomicBoolean();
    /** Contenders queue here, so that only the first of them waits for the holder. */
    private final ReentrantLock queue = new ReentrantLock();

    private volatile @Nullable Thread first;

    boolean tryLock() {
        return held.compareAndSet(false, true);
    }

    void lock() {
        if (!tryLock()) {
            contend();
        }
    }

    void unlock() {
        held.setRelease(false);
        Thread waiter = first;
        if (waiter != null) {
            first = null;
            LockSupport.unpark(waiter);
        }
    }

    private void contend() {
        boolean interrupted = false;
        queue.lock();
        try {
            for (first = Thread.currentThread(); !tryLock(); first = Thread.currentThread()) {
                LockSupport.parkNanos(this, RETRY_NANOS);
                interrupted |= Thread.interrupted();
            }
            first = null;
        } finally {
            queue.unlock();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
