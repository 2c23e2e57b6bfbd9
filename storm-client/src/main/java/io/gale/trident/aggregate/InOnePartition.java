package io.gale.trident.aggregate;

import io.gale.trident.row.BatchTags;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.operation.TridentOperationContext;
import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.trident.tuple.TridentTuple;

/** Runs an aggregator only in the partition that a whole batch is sent to. There it runs even on an empty batch. */
final class InOnePartition<T> implements Aggregator<Optional<Cell<T>>> {
    private static final long serialVersionUID = 1L;

    private final Aggregator<T> aggregator;
    private final boolean alwaysTheFirst;
    private transient int partition;
    private transient int partitions;

    InOnePartition(Aggregator<T> aggregator, boolean alwaysTheFirst) {
        this.aggregator = aggregator;
        this.alwaysTheFirst = alwaysTheFirst;
    }

    @Override
    public void prepare(Map<String, Object> conf, TridentOperationContext context) {
        partition = context.getPartitionIndex();
        partitions = context.numPartitions();
        aggregator.prepare(conf, context);
    }

    @Override
    public Optional<Cell<T>> init(Object batchId, TridentCollector collector) {
        int chosen = alwaysTheFirst ? 0 : BatchTags.partitionOf((IBatchID) batchId, partitions);
        return chosen == partition ? Optional.of(new Cell<>(aggregator.init(batchId, collector))) : Optional.empty();
    }

    @Override
    @SuppressWarnings("NullAway") // the aggregator gets back what it gave
    public void aggregate(Optional<Cell<T>> gathered, TridentTuple tuple, TridentCollector collector) {
        aggregator.aggregate(gathered.orElseThrow().value, tuple, collector);
    }

    @Override
    @SuppressWarnings("NullAway") // the aggregator gets back what it gave
    public void complete(Optional<Cell<T>> gathered, TridentCollector collector) {
        gathered.ifPresent(cell -> aggregator.complete(cell.value, collector));
    }

    @Override
    public void cleanup() {
        aggregator.cleanup();
    }
}
