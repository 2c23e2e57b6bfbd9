package io.gale.engine.net;

import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Destination;
import io.gale.engine.flow.Frame;
import io.gale.engine.flow.Window;
import io.gale.topology.TaskRange;
import io.netty.handler.codec.CorruptedFrameException;

/** An executor of another worker, and the account of what it has been sent. The event loop owns the account. */
final class RemoteExecutor implements Destination {
    /** Credit is asked back each time this fraction of the window has gone out. */
    private static final int RECEIPTS_PER_WINDOW = 4;

    private final TaskRange tasks;
    private final Window window;
    private final Link link;
    private final boolean urgent;

    private Totals written = Totals.ZERO;
    private Totals writtenAtLastAsking = Totals.ZERO;
    private Totals consumed = Totals.ZERO;

    /** Frames for an {@code urgent} executor pass the others that wait for the link. */
    RemoteExecutor(TaskRange tasks, Window window, Link link, boolean urgent) {
        this.tasks = tasks;
        this.window = window;
        this.link = link;
        this.urgent = urgent;
    }

    @Override
    public TaskRange tasks() {
        return tasks;
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public Window window() {
        return window;
    }

    @Override
    public void put(Batch batch) {
        link.send(this, (Frame) batch, urgent);
    }

    /** Counts a frame as written. Returns whether its credit should come back promptly. */
    boolean write(Frame frame) {
        written = new Totals(written.tuples + frame.count(), written.bytes + frame.bytes(), written.frames + 1);
        boolean ask = RECEIPTS_PER_WINDOW * (written.tuples - writtenAtLastAsking.tuples) >= window.tupleLimit()
                || RECEIPTS_PER_WINDOW * (written.bytes - writtenAtLastAsking.bytes) >= window.byteLimit()
                || RECEIPTS_PER_WINDOW * (written.frames - writtenAtLastAsking.frames) >= window.batchLimit();
        if (ask) {
            writtenAtLastAsking = written;
        }
        return ask;
    }

    /** Takes in a receipt's totals. */
    void consumed(Totals now) {
        if (!consumed.isAtMost(now) || !now.isAtMost(written)) {
            throw new CorruptedFrameException("it claims to have consumed " + now + " of " + written);
        }
        Totals before = consumed;
        consumed = now;
        window.release(now.tuples - before.tuples, now.bytes - before.bytes, now.frames - before.frames);
    }

    /** The peer's process is gone, and with it all that it was sent. Returns how many tuples it had not consumed. */
    long writeOff() {
        long lost = written.tuples - consumed.tuples;
        consumed(written);
        written = Totals.ZERO;
        writtenAtLastAsking = Totals.ZERO;
        consumed = Totals.ZERO;
        return urgent ? 0 : lost;
    }

    record Totals(long tuples, long bytes, long frames) {
        static final Totals ZERO = new Totals(0, 0, 0);

        boolean isAtMost(Totals other) {
            return tuples <= other.tuples && bytes <= other.bytes && frames <= other.frames;
        }
    }
}
