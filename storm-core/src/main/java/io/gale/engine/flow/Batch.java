package io.gale.engine.flow;

/** What one sender hands to one executor at a time. The sender lets go of it when it puts it. */
public abstract sealed class Batch permits TupleBatch, Frame {
    private final int count;
    private final int bytes;
    private Credit credit = Credit.NONE;

    Batch(int count, int bytes) {
        this.count = count;
        this.bytes = bytes;
    }

    /** The number of tuples or acks in it. */
    public final int count() {
        return count;
    }

    /** The memory that it holds: exact for a frame, otherwise an estimate. */
    public final int bytes() {
        return bytes;
    }

    /** Says to whom the room that this batch takes is owed. */
    public final void owe(Credit creditor) {
        credit = creditor;
    }

    /** Gives back the room that it took. Called once, when the batch has been worked through or passed on. */
    public final void release() {
        Credit owed = credit;
        credit = Credit.NONE;
        owed.release(count, bytes, 1);
    }
}
