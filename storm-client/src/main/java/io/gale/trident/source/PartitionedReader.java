package io.gale.trident.source;

import static java.util.Objects.requireNonNull;

import io.gale.trident.progress.Change;
import io.gale.trident.progress.PartitionLog;
import io.gale.trident.progress.ProgressStore;
import io.gale.trident.progress.Series;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.FailedException;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.spout.ISpoutPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads one task's share of a source's partitions.
 *
 * <p>A partition's batch starts where its batch before ended, so a reader refuses a batch unless it knows that end: it
 * emitted the batch before itself, in this generation, or that batch has committed. A refusal costs one retry.
 *
 * @param <L> the coordinator's list of partitions
 * @param <P> a partition
 */
abstract class PartitionedReader<L, P extends ISpoutPartition> implements Reader {
    private static final long NONE = -1;

    final PartitionLog log;

    private final int task;
    private final int tasks;
    private final Map<String, Series> history = new HashMap<>();

    /** For partitions that another task has read, the last batch in which it did. */
    private final Map<String, Long> readByOthersUntil = new HashMap<>();

    private List<P> all = List.of();
    private List<P> mine = List.of();
    private @Nullable Object listing;
    private int generation = -1;
    private long expected = NONE;

    PartitionedReader(String stream, Map<String, Object> conf, TopologyContext context) {
        log = new PartitionLog(ProgressStore.open(conf), stream, conf);
        task = context.getThisTaskIndex();
        tasks = context.getComponentTasks(context.getThisComponentId()).size();
    }

    /** Every partition, in order. */
    abstract @Nullable List<P> partitions(L listing);

    /** Picks this task's partitions, and tells the spout of them. */
    abstract List<P> takeShare(int task, int tasks, List<P> all);

    /** Forgets what it knew of stored progress. The next batch is the first that has not committed. */
    abstract void beginGeneration() throws IOException;

    /** Emits a batch of at least one partition, and puts its metadata in their series. */
    abstract void read(Order order, List<P> partitions, TridentCollector collector, List<Change> changes)
            throws IOException;

    final Series historyOf(P partition) {
        return requireNonNull(history.get(partition.getId()));
    }

    @Override
    public final void emit(Order order, TridentCollector collector) throws IOException {
        if (order.generation() != generation) {
            beginGeneration();
            generation = order.generation();
            expected = order.oldest();
            history.clear();
            readByOthersUntil.clear();
        }
        boolean inTurn = order.txid() == expected;
        expected = NONE;
        if (!inTurn) {
            throw new FailedException("This task did not emit the batch before");
        }
        if (listing == null || !listing.equals(order.metadata())) {
            reassign(order);
        }
        history.putAll(log.load(mine.stream()
                .map(P::getId)
                .filter(id -> !history.containsKey(id))
                .toList()));
        if (!mine.isEmpty()) {
            List<Change> changes = new ArrayList<>();
            read(order, mine, collector, changes);
            history.values().forEach(series -> series.prune(order.oldest(), changes));
            log.write(generation, changes);
        }
        expected = order.txid() + 1;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // the listing is what the spout's own coordinator gave
    private void reassign(Order order) {
        Set<String> before = ids(mine);
        ids(all).stream().filter(id -> !before.contains(id)).forEach(id -> readByOthersUntil.put(id, order.txid() - 1));
        readByOthersUntil.values().removeIf(txid -> txid < order.oldest());
        all = Objects.requireNonNullElse(partitions((L) order.metadata()), List.of());
        mine = takeShare(task, tasks, all);
        listing = order.metadata();
        Set<String> now = ids(mine);
        history.keySet().retainAll(now);
        if (now.stream().anyMatch(readByOthersUntil::containsKey)) {
            throw new FailedException("A partition comes from a task whose batch has yet to commit");
        }
    }

    static Set<String> ids(Collection<? extends ISpoutPartition> partitions) {
        return partitions.stream().map(ISpoutPartition::getId).collect(Collectors.toSet());
    }

    /** A spout may answer with other objects for the same partitions. */
    static <M> Map<String, M> byId(@Nullable Map<? extends ISpoutPartition, M> metadata) {
        Map<String, M> byId = new HashMap<>();
        if (metadata != null) {
            metadata.forEach((partition, value) -> byId.put(partition.getId(), value));
        }
        return byId;
    }
}
