package io.gale.engine.flow;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Wakes one thread. A wake-up is never lost: if {@link #wake()} follows the return of the last {@link #await}, the
 * next one returns at once, and sees all that was written before the wake-up. It may also return for no reason, so
 * the owner looks at all of its conditions after each wait.
 */
public final class Signal {
    public static final long FOREVER = Long.MAX_VALUE;

    private static final int RUNNING = 0;
    private static final int PARKED = 1;
    private static final int WOKEN = 2;

    private final AtomicInteger state = new AtomicInteger();
    // Published by the change to PARKED.
    private @Nullable Thread owner;

    /** Any thread. Costs a system call only if the owner is parked. */
    public void wake() {
        if (state.getAndSet(WOKEN) == PARKED) {
            LockSupport.unpark(owner);
        }
    }

    /** The owner only. Returns when woken or interrupted, or after the given time. */
    public void await(long nanos) {
        owner = Thread.currentThread();
        if (state.compareAndSet(RUNNING, PARKED)) {
            if (nanos == FOREVER) {
                LockSupport.park(this);
            } else {
                LockSupport.parkNanos(this, nanos);
            }
        }
        state.getAndSet(RUNNING);
    }
}
