package io.gale.engine.flow;

/** Whoever lent the room for a batch. */
public interface Credit {
    /** For batches that took none. */
    Credit NONE = (tuples, bytes, batches) -> {};

    /** Takes the room back. Any thread may call this, and it does not block. */
    void release(long tuples, long bytes, long batches);
}
