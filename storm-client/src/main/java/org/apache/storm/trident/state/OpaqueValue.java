package org.apache.storm.trident.state;

import org.jspecify.annotations.Nullable;

/** A value, the batch that last changed it, and what it was before that batch. */
public class OpaqueValue<T> {
    private final @Nullable Long currTxid;
    private final @Nullable T curr;
    private final @Nullable T prev;

    public OpaqueValue(@Nullable Long currTxid, @Nullable T val, @Nullable T prev) {
        this.currTxid = currTxid;
        this.curr = val;
        this.prev = prev;
    }

    /** The first value of a key. */
    public OpaqueValue(@Nullable Long currTxid, @Nullable T val) {
        this(currTxid, val, null);
    }

    /** What to store when a batch sets a new value. */
    public OpaqueValue<T> update(@Nullable Long batchTxid, @Nullable T newVal) {
        return new OpaqueValue<>(batchTxid, newVal, get(batchTxid));
    }

    /**
     * The value as it was before a batch, or the current one for a null txid.
     *
     * @throws IllegalStateException if a later batch has changed it
     */
    public @Nullable T get(@Nullable Long batchTxid) {
        if (batchTxid == null || currTxid == null || batchTxid > currTxid) {
            return curr;
        }
        if (batchTxid.equals(currTxid)) {
            return prev;
        }
        throw new IllegalStateException(
                "Current batch (" + batchTxid + ") is behind state's batch: " + this
                        + ". The stream's progress in ZooKeeper is older than the state. Restore it, or start with an empty state.");
    }

    /** The value now. */
    public @Nullable T getCurr() {
        return curr;
    }

    /** The batch that set it. */
    public @Nullable Long getCurrTxid() {
        return currTxid;
    }

    /** The value before that batch. */
    public @Nullable T getPrev() {
        return prev;
    }

    @Override
    public String toString() {
        return "OpaqueValue[currTxid=" + currTxid + ",prev=" + prev + ",curr=" + curr + "]";
    }
}
