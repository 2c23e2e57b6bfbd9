package io.gale.engine.flow;

import com.lmax.disruptor.AlertException;
import com.lmax.disruptor.InsufficientCapacityException;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.Sequence;
import com.lmax.disruptor.SequenceBarrier;
import com.lmax.disruptor.WaitStrategy;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An executor's queue of batches: a Disruptor ring that any thread may put into.
 *
 * <p>Putting never waits and never fails, since windows have already decided what may be sent. What a full ring
 * cannot take waits in a list behind it, in order. The owner is woken after every put.
 */
public final class Inbox {
    static final int SLOTS = 512;

    private final Signal signal;
    private final Predicate<Batch> shortcut;
    private final RingBuffer<Slot> ring;
    private final Sequence consumed = new Sequence();
    private final Queue<Batch> overflow = new ArrayDeque<>(); // Guarded by itself.
    private volatile boolean overflowing;
    private volatile @Nullable Consumer<Batch> successor;

    private final AtomicLong received = new AtomicLong();
    private final AtomicLong finished = new AtomicLong();

    public Inbox(Signal signal) {
        this(signal, batch -> false);
    }

    /** Each batch is first offered to the {@code shortcut}, on the sender's thread, and is queued only if refused. */
    public Inbox(Signal signal, Predicate<Batch> shortcut) {
        this.signal = signal;
        this.shortcut = shortcut;
        ring = RingBuffer.createMultiProducer(Slot::new, SLOTS, new Signalling(signal));
        ring.addGatingSequences(consumed);
    }

    public void put(Batch batch) {
        if (shortcut.test(batch)) {
            batch.release();
            return;
        }
        received.addAndGet(batch.count());
        if (overflowing || !tryPublish(batch)) {
            synchronized (overflow) {
                overflow.add(batch);
                overflowing = true;
            }
            signal.wake();
        }
        passOnIfClosed();
    }

    private boolean tryPublish(Batch batch) {
        try {
            long sequence = ring.tryNext();
            ring.get(sequence).batch = batch;
            ring.publish(sequence);
            return true;
        } catch (InsufficientCapacityException full) {
            return false;
        }
    }

    /** The next batch, which counts as queued until {@link #finish}. The lock matters only after {@link #close}. */
    public synchronized @Nullable Batch poll() {
        long next = consumed.get() + 1;
        if (ring.isAvailable(next)) {
            Slot slot = ring.get(next);
            Batch batch = slot.batch;
            slot.batch = null;
            consumed.set(next);
            return batch;
        }
        return overflowing ? pollOverflow(next) : null;
    }

    private @Nullable Batch pollOverflow(long next) {
        synchronized (overflow) {
            if (ring.getCursor() >= next) {
                return null; // A slot is claimed, and may hold something older. Publishing it will wake the owner.
            }
            Batch batch = overflow.poll();
            overflowing = !overflow.isEmpty();
            return batch;
        }
    }

    /** Records that a polled batch has been dealt with, and gives its room back. */
    public void finish(Batch batch) {
        finished.addAndGet(batch.count());
        batch.release();
    }

    /** From now on batches are shown to the successor, on whichever thread finds them, and not to the owner. */
    public void close(Consumer<Batch> successor) {
        this.successor = successor;
        passOnIfClosed();
    }

    private void passOnIfClosed() {
        Consumer<Batch> next = successor;
        if (next != null) {
            for (Batch batch = poll(); batch != null; batch = poll()) {
                next.accept(batch);
                finish(batch);
            }
        }
    }

    /** All tuples ever queued. */
    public long received() {
        return received.get();
    }

    /** The tuples that are waiting or being executed. */
    public long queued() {
        long done = finished.get();
        return received.get() - done;
    }

    private static final class Slot {
        @Nullable
        Batch batch;
    }

    /** Lets the ring's publish wake the owner, with the fence that a release store lacks. */
    private record Signalling(Signal signal) implements WaitStrategy {
        @Override
        public void signalAllWhenBlocking() {
            signal.wake();
        }

        @Override
        public long waitFor(long sequence, Sequence cursor, Sequence dependent, SequenceBarrier barrier)
                throws AlertException {
            while (dependent.get() < sequence) {
                barrier.checkAlert();
                signal.await(Signal.FOREVER);
            }
            return dependent.get();
        }
    }
}
