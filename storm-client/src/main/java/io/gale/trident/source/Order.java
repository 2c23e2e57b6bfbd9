package io.gale.trident.source;

import io.gale.trident.progress.Fence;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.jspecify.annotations.Nullable;

/**
 * The master's call for a batch.
 *
 * @param oldest the first batch that had not committed by then
 * @param generation see {@link Fence}
 * @param metadata what the stream's coordinator said of the batch
 */
public record Order(
        TransactionAttempt attempt,
        long oldest,
        int generation,
        @Nullable Object metadata) {
    long txid() {
        return attempt.getTransactionId();
    }
}
