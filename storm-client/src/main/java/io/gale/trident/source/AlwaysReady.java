package io.gale.trident.source;

import org.apache.storm.trident.spout.ITridentSpout;
import org.jspecify.annotations.Nullable;

/** The coordinator of a spout that has none of its own. */
public final class AlwaysReady implements ITridentSpout.BatchCoordinator<Object> {
    @Override
    public @Nullable Object initializeTransaction(long txid, @Nullable Object previous, @Nullable Object current) {
        return null;
    }

    @Override
    public void success(long txid) {}

    @Override
    public boolean isReady(long txid) {
        return true;
    }

    @Override
    public void close() {}
}
