package io.gale.trident.row;

import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.trident.topology.TransactionAttempt;

/**
 * Says in one Long, the first value of every tuple between bolts, which try at which batch it belongs to. A try's
 * number wraps round, so a batch can be retried without limit. On a DRPC stream the tag is the request's id.
 */
public final class BatchTags {
    /** The name of the field that holds the tag. */
    public static final String FIELD = "$batchId";

    private static final int ATTEMPT_BITS = 20;
    private static final int ATTEMPTS = 1 << ATTEMPT_BITS;

    /** The highest txid that a tag can hold. */
    public static final long MAX_TXID = -1L >>> ATTEMPT_BITS;

    private BatchTags() {}

    public static long of(TransactionAttempt attempt) {
        return (attempt.getTransactionId() << ATTEMPT_BITS) | attempt.getAttemptId();
    }

    public static TransactionAttempt attempt(long tag) {
        return new TransactionAttempt(txid(tag), (int) tag & (ATTEMPTS - 1));
    }

    public static long txid(long tag) {
        return tag >>> ATTEMPT_BITS;
    }

    /** The number of the try after this one. */
    public static int nextAttempt(int attemptId) {
        return (attemptId + 1) & (ATTEMPTS - 1);
    }

    /** Whether one tag is of a later try than another of the same batch. */
    public static boolean isLater(long tag, long other) {
        return tag != other && ((tag - other) & (ATTEMPTS - 1)) < ATTEMPTS / 2;
    }

    /** The partition that {@code batchGlobal} sends a batch to, which is the same in every try. */
    public static int partitionOf(IBatchID batch, int partitions) {
        return Math.floorMod(batch.getId().hashCode(), partitions);
    }
}
