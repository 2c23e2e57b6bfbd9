package org.apache.storm.trident.state;

import org.jspecify.annotations.Nullable;

/** A value, and the batch that last changed it. */
public class TransactionalValue<T> {
    private final @Nullable Long txid;
    private final @Nullable T val;

    public TransactionalValue(@Nullable Long txid, @Nullable T val) {
        this.txid = txid;
        this.val = val;
    }

    /** The value. */
    public @Nullable T getVal() {
        return val;
    }

    /** The batch, or null if it was a DRPC request. */
    public @Nullable Long getTxid() {
        return txid;
    }

    @Override
    public String toString() {
        return "TransactionalValue[txid=" + txid + ",val=" + val + "]";
    }
}
