package io.gale.trident.source;

import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.apache.storm.trident.spout.ITridentSpout;
import org.jspecify.annotations.Nullable;

/** The coordinator of a partitioned spout, whose description of a batch is its list of partitions. */
record PartitionLister(Supplier<?> partitions, boolean keptOnRetry, LongPredicate ready, Runnable closer)
        implements ITridentSpout.BatchCoordinator<Object> {
    @Override
    public Object initializeTransaction(long txid, @Nullable Object previous, @Nullable Object current) {
        return keptOnRetry && current != null ? current : partitions.get();
    }

    @Override
    public void success(long txid) {}

    @Override
    public boolean isReady(long txid) {
        return ready.test(txid);
    }

    @Override
    public void close() {
        closer.run();
    }
}
