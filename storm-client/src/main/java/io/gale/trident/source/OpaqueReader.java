package io.gale.trident.source;

import io.gale.trident.progress.Change;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.spout.IOpaquePartitionedTridentSpout;
import org.apache.storm.trident.spout.ISpoutPartition;

/**
 * Reads partitions from where the batch before ended.
 *
 * <p>An opaque state undoes a failed commit only for the keys that the retry has too. A tuple that slipped from the
 * retry into the next batch would count twice. So a retry reads on until it has come as far as the try that failed.
 */
final class OpaqueReader<L, P extends ISpoutPartition, M> extends PartitionedReader<L, P> {
    private final IOpaquePartitionedTridentSpout.Emitter<L, P, M> emitter;
    private final Patience patience;
    private boolean firstOfGeneration;

    OpaqueReader(
            IOpaquePartitionedTridentSpout.Emitter<L, P, M> emitter,
            String stream,
            Map<String, Object> conf,
            TopologyContext context) {
        super(stream, conf, context);
        this.emitter = emitter;
        patience = new Patience(log, conf);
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
    void beginGeneration() {
        firstOfGeneration = true;
    }

    @Override
    @SuppressWarnings("unchecked") // metadata is what the spout itself gave
    void read(Order order, List<P> partitions, TridentCollector collector, List<Change> changes) throws IOException {
        // Only the first batch of a generation can have begun to commit.
        Map<String, Object> goals = firstOfGeneration ? log.reached(order.txid(), ids(partitions)) : new HashMap<>();
        firstOfGeneration = false;
        Map<String, M> positions = new HashMap<>();
        partitions.forEach(partition ->
                positions.put(partition.getId(), (M) historyOf(partition).before(order.txid())));

        patience.begin();
        do {
            Map<P, M> from = new LinkedHashMap<>();
            partitions.forEach(partition -> from.put(partition, positions.get(partition.getId())));
            positions.putAll(
                    byId(emitter.emitBatchNew(order.attempt(), collector, new LinkedHashSet<>(partitions), from)));
            goals.entrySet().removeIf(goal -> Positions.hasReached(positions.get(goal.getKey()), goal.getValue()));
        } while (!goals.isEmpty() && patience.pause());
        if (!goals.isEmpty()) {
            patience.missed(
                    order.txid(),
                    goals.entrySet().stream()
                            .anyMatch(goal -> Positions.isBehind(positions.get(goal.getKey()), goal.getValue())),
                    "cannot read the tuples of the try whose commit failed, which reached " + goals,
                    collector);
        }

        for (P partition : partitions) {
            historyOf(partition).putIfChanged(order.txid(), positions.get(partition.getId()), changes);
        }
    }

    @Override
    public void close() {
        log.close();
        emitter.close();
    }
}
