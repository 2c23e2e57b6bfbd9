package io.gale.trident.source;

import io.gale.config.Settings;
import io.gale.trident.progress.Change;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.Config;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.ReportedFailedException;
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
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final int MOST_SHORTFALLS = 10;

    private final IOpaquePartitionedTridentSpout.Emitter<L, P, M> emitter;
    private final long patienceNanos;
    private int lastGeneration = -1;
    private long shortTxid = -1;
    private int shortfalls;

    OpaqueReader(
            IOpaquePartitionedTridentSpout.Emitter<L, P, M> emitter,
            String stream,
            Map<String, Object> conf,
            TopologyContext context) {
        super(stream, conf, context);
        this.emitter = emitter;
        patienceNanos = TimeUnit.SECONDS.toNanos(new Settings(conf).integer(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS)) / 3;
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
    @SuppressWarnings("unchecked") // metadata is what the spout itself gave
    void read(Order order, List<P> partitions, TridentCollector collector, List<Change> changes) throws IOException {
        // Only the first batch of a generation can have begun to commit.
        Map<String, Object> goals =
                order.generation() == lastGeneration ? new HashMap<>() : log.reached(order.txid(), ids(partitions));
        lastGeneration = order.generation();
        Map<String, M> positions = new HashMap<>();
        partitions.forEach(partition ->
                positions.put(partition.getId(), (M) historyOf(partition).before(order.txid())));

        long began = System.nanoTime();
        while (true) {
            Map<P, M> from = new LinkedHashMap<>();
            partitions.forEach(partition -> from.put(partition, positions.get(partition.getId())));
            positions.putAll(
                    byId(emitter.emitBatchNew(order.attempt(), collector, new LinkedHashSet<>(partitions), from)));
            goals.entrySet().removeIf(goal -> Positions.hasReached(positions.get(goal.getKey()), goal.getValue()));
            if (goals.isEmpty()) {
                break;
            }
            if (System.nanoTime() - began > patienceNanos
                    || Thread.currentThread().isInterrupted()) {
                giveUp(order, goals, collector);
                break;
            }
            LockSupport.parkNanos(PAUSE_NANOS);
        }

        for (P partition : partitions) {
            M position = positions.get(partition.getId());
            if (!historyOf(partition).repeats(order.txid(), position)) {
                historyOf(partition).put(order.txid(), position, changes);
            }
        }
    }

    /** The source is more likely slow than gone, so the batch goes on without it only after several tries. */
    private void giveUp(Order order, Map<String, Object> goals, TridentCollector collector) {
        String shortfall = "The retry of batch " + order.txid()
                + " cannot read as far as the try whose commit failed, which reached " + goals + ". ";
        shortfalls = order.txid() == shortTxid ? shortfalls + 1 : 1;
        shortTxid = order.txid();
        if (shortfalls < MOST_SHORTFALLS) {
            throw new ReportedFailedException(shortfall + "It is tried again.");
        }
        collector.reportError(
                new IllegalStateException(shortfall + "It goes on, and the tuples in between may be counted twice."));
    }

    @Override
    public void close() {
        log.close();
        emitter.close();
    }
}
