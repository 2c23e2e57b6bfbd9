package org.apache.storm.trident.testing;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.spout.ICommitterTridentSpout;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.jspecify.annotations.Nullable;

/** Emits the tuples that a feeder's coordinator dealt to one task. It has nothing of its own to commit. */
record ShareEmitter(int index) implements ICommitterTridentSpout.Emitter {
    @Override
    @SuppressWarnings("unchecked") // Storm's signature
    public void emitBatch(TransactionAttempt tx, @Nullable Object shares, TridentCollector collector) {
        ((Map<Integer, List<List<Object>>>) requireNonNull(shares))
                .getOrDefault(index, List.of())
                .forEach(collector::emit);
    }

    @Override
    public void commit(TransactionAttempt attempt) {}

    @Override
    public void success(TransactionAttempt tx) {}

    @Override
    public void close() {}
}
