package io.gale.trident.source;

import static java.util.Objects.requireNonNull;

import io.gale.trident.progress.Change;
import io.gale.trident.progress.Tallies;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.spout.IPartitionedTridentSpout;
import org.apache.storm.trident.spout.ISpoutPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads partitions, and stores each one's share of a batch before any of it can commit.
 *
 * <p>A spout's replay is not taken on trust. Kafka's gives nothing if one poll comes back empty, and the record before
 * if the share was empty. So the number of tuples is stored too, and a replay must come to exactly that.
 */
@SuppressWarnings("unchecked") // metadata is what the spout itself gave
final class TransactionalReader<L, P extends ISpoutPartition, M> extends PartitionedReader<L, P> {
    private final IPartitionedTridentSpout.Emitter<L, P, M> emitter;
    private final Patience patience;
    private final int task;
    private @Nullable Tallies tallies;

    TransactionalReader(
            IPartitionedTridentSpout.Emitter<L, P, M> emitter,
            String stream,
            Map<String, Object> conf,
            TopologyContext context) {
        super(stream, conf, context);
        this.emitter = emitter;
        patience = new Patience(log, conf);
        task = context.getThisTaskIndex();
    }

    @Override
    List<P> partitions(L listing) {
        return emitter.getOrderedPartitions(listing);
    }

    @Override
    List<P> takeShare(int task, int tasks, List<P> all) {
        List<P> share = emitter.getPartitionsForTask(task, tasks, all);
        emitter.refreshPartitions(share);
        return share;
    }

    @Override
    void beginGeneration() throws IOException {
        tallies = log.tallies(task);
    }

    @Override
    void read(Order order, List<P> partitions, TridentCollector collector, List<Change> changes) throws IOException {
        Counting counted = new Counting(collector);
        List<P> fresh = partitions.stream()
                .filter(partition -> !historyOf(partition).has(order.txid()))
                .toList();
        List<P> stored = partitions.stream()
                .filter(partition -> historyOf(partition).at(order.txid()) != null)
                .toList();
        OptionalLong tuples = requireNonNull(tallies).of(order.txid(), ids(partitions));
        if (fresh.isEmpty() && tuples.isPresent()) {
            replayExactly(order, stored, tuples.getAsLong(), counted);
            return;
        }
        stored.forEach(partition -> replay(order, partition, counted));
        if (!fresh.isEmpty()) {
            readAnew(order, fresh, counted, changes);
        }
        if (stored.isEmpty()) {
            tallies.put(order.txid(), ids(partitions), counted.tuples, order.oldest(), changes);
        }
    }

    @Override
    public void close() {
        log.close();
        emitter.close();
    }

    private void readAnew(Order order, List<P> partitions, Counting collector, List<Change> changes) {
        Map<P, M> last = new LinkedHashMap<>();
        partitions.forEach(
                partition -> last.put(partition, (M) historyOf(partition).before(order.txid())));
        Map<String, M> shares =
                byId(emitter.emitBatchNew(order.attempt(), collector, new LinkedHashSet<>(partitions), last));
        for (P partition : partitions) {
            historyOf(partition).dropFrom(order.txid(), changes);
            // A partition that the spout left out stands where it stood.
            historyOf(partition)
                    .put(order.txid(), shares.getOrDefault(partition.getId(), last.get(partition)), changes);
        }
    }

    /** A partition that gave nothing can safely be asked again. One whose share looks empty is asked last, if at all. */
    private void replayExactly(Order order, List<P> partitions, long tuples, Counting collector) throws IOException {
        List<P> silent = new ArrayList<>(partitions);
        Predicate<P> moved = partition -> Positions.hasMoved(
                historyOf(partition).before(order.txid()), historyOf(partition).at(order.txid()));
        Predicate<P> gives = partition -> collector.tuples < tuples && replay(order, partition, collector);
        patience.begin();
        do {
            silent.removeIf(moved.and(gives));
            if (silent.stream().noneMatch(moved) || patience.isHalfSpent()) {
                silent.removeIf(moved.negate().and(gives));
            }
        } while (collector.tuples < tuples && !silent.isEmpty() && patience.pause());
        if (collector.tuples != tuples) {
            patience.missed(
                    order.txid(),
                    collector.tuples < tuples,
                    "has " + collector.tuples + " tuples from " + ids(partitions) + ", where the first try had "
                            + tuples,
                    collector);
        }
    }

    /** Returns whether the partition gave any tuple. */
    private boolean replay(Order order, P partition, Counting collector) {
        long before = collector.tuples;
        emitter.reEmitPartitionBatch(order.attempt(), collector, partition, (M)
                requireNonNull(historyOf(partition).at(order.txid())));
        return collector.tuples > before;
    }

    private static final class Counting implements TridentCollector {
        private final TridentCollector delegate;
        private long tuples;

        Counting(TridentCollector delegate) {
            this.delegate = delegate;
        }

        @Override
        public void emit(List<Object> values) {
            tuples++;
            delegate.emit(values);
        }

        @Override
        public void flush() {
            delegate.flush();
        }

        @Override
        public void reportError(Throwable error) {
            delegate.reportError(error);
        }
    }
}
