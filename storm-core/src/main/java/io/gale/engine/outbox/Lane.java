package io.gale.engine.outbox;

import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Destination;
import io.gale.engine.flow.Window;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * One sender's way to one executor: the batch being filled, behind any full ones that the window has refused.
 * Nothing passes what is ahead of it. Guarded by the outbox's lock, except for {@link #granted()}.
 */
abstract sealed class Lane implements Window.Waiter permits TupleLane, AckLane {
    private static final int LARGEST_BATCH = 1024;
    /** Several batches must fit in a window, or sender and receiver would take turns. */
    private static final int BATCHES_PER_WINDOW = 4;

    private enum Turn {
        FREE,
        WAITING,
        GRANTED
    }

    final Destination destination;
    final boolean yields;
    private final Lanes lanes;
    private final Queue<Batch> backlog = new ArrayDeque<>(1);
    private volatile Turn turn = Turn.FREE;

    /** The size of the open batch. */
    int count;
    /** The size at which the open batch is full. */
    int capacity;
    /** Whether {@link Lanes} has this lane among those to flush. */
    boolean listed;

    /** A lane that does not yield sends whatever the window says: acks, and the edges that close a cycle. */
    Lane(Destination destination, Lanes lanes, boolean yields) {
        this.destination = destination;
        this.lanes = lanes;
        this.yields = yields;
    }

    /** Closes the open batch, which is not empty. */
    abstract Batch seal();

    /** Starts a batch of entries of about this size. */
    final void open(int entryBytes) {
        Window window = destination.window();
        long tuples = yields ? window.tupleLimit() : Long.MAX_VALUE;
        long fitting = Math.min(tuples, window.byteLimit() / entryBytes) / BATCHES_PER_WINDOW;
        capacity = (int) Math.max(1, Math.min(fitting, Math.min(LARGEST_BATCH, lanes.batchLimit())));
        lanes.list(this);
    }

    /** Counts an entry, and sends the batch on if that filled it. */
    final void added(boolean full) {
        if (++count >= capacity || full) {
            sendFull();
        }
    }

    private void sendFull() {
        Batch batch = takeOpen();
        if (sendBacklog() && admitted()) {
            publish(batch);
        } else {
            backlog.add(batch);
            lanes.backlogChanged(batch.count(), batch.bytes());
        }
    }

    /** Sends all that the window allows. A refused open batch stays open and grows. Returns whether nothing is left. */
    final boolean flush() {
        if (!sendBacklog()) {
            return false;
        }
        if (count > 0 && admitted()) {
            publish(takeOpen());
        }
        return count == 0;
    }

    /** Hands over all that was not sent, in order. */
    final void evacuate(Consumer<Batch> taker) {
        while (!backlog.isEmpty()) {
            taker.accept(takeBacklogged());
        }
        if (count > 0) {
            taker.accept(takeOpen());
        }
    }

    @Override
    public final void granted() {
        turn = Turn.GRANTED;
        lanes.granted();
    }

    private boolean sendBacklog() {
        while (!backlog.isEmpty() && admitted()) {
            publish(takeBacklogged());
        }
        return backlog.isEmpty();
    }

    private boolean admitted() {
        if (!yields || !lanes.yields()) {
            return true;
        }
        if (turn == Turn.WAITING) {
            return false;
        }
        if (turn == Turn.FREE) {
            if (!destination.window().isClosed()) {
                return true;
            }
            turn = Turn.WAITING; // Before asking, since the grant may come at once.
            if (!destination.window().admits(this)) {
                return false;
            }
        }
        turn = Turn.FREE;
        return true;
    }

    private Batch takeOpen() {
        Batch batch = seal();
        count = 0;
        return batch;
    }

    private Batch takeBacklogged() {
        Batch batch = backlog.remove();
        lanes.backlogChanged(-batch.count(), -batch.bytes());
        return batch;
    }

    private void publish(Batch batch) {
        long outstandingBytes = destination.window().take(batch);
        lanes.published(batch);
        destination.put(batch);
        if (!yields && this instanceof TupleLane) {
            lanes.checkLoop(destination, outstandingBytes);
        }
    }
}
