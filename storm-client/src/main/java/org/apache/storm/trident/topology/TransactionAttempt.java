package org.apache.storm.trident.topology;

import org.apache.storm.trident.spout.IBatchID;
import org.jspecify.annotations.Nullable;

/** One try at one batch. */
public class TransactionAttempt implements IBatchID {
    private final Long txid;
    private final int attemptId;

    /** For serializers, which set the fields themselves. */
    public TransactionAttempt() {
        this(0L, 0);
    }

    /** Names a try. Txids count from 1, and attempts from 0. */
    public TransactionAttempt(Long txid, int attemptId) {
        this.txid = txid;
        this.attemptId = attemptId;
    }

    /** The batch's number, which is the same in every try. */
    public Long getTransactionId() {
        return txid;
    }

    @Override
    public Object getId() {
        return txid;
    }

    @Override
    public int getAttemptId() {
        return attemptId;
    }

    /** The same for every try at a batch. */
    @Override
    public int hashCode() {
        return txid.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TransactionAttempt that && txid.equals(that.txid) && attemptId == that.attemptId;
    }

    @Override
    public String toString() {
        return txid + ":" + attemptId;
    }
}
