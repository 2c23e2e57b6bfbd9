package io.gale.trident.source;

import static java.util.Objects.requireNonNull;

import io.gale.config.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.storm.spout.ISpoutOutputCollector;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.spout.ITridentSpout;
import org.apache.storm.trident.spout.RichSpoutBatchExecutor;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.jspecify.annotations.Nullable;

/** Makes batches of what a plain spout emits. The spout is opened at the first batch, and is never activated. */
public final class RichSpoutEmitter implements ITridentSpout.Emitter<Object> {
    private final IRichSpout spout;
    private final Map<String, Object> conf;
    private final TopologyContext context;
    private final int mostCalls;

    /** A spout may emit from {@code ack}, {@code fail} or a thread of its own. That goes into the next batch. */
    private final Queue<Emitted> waiting = new ConcurrentLinkedQueue<>();

    private final NavigableMap<Long, List<Object>> idsByTxid = new TreeMap<>();
    private volatile @Nullable TridentCollector latest;

    public RichSpoutEmitter(IRichSpout spout, Map<String, Object> conf, TopologyContext context) {
        this.spout = spout;
        this.conf = conf;
        this.context = context;
        mostCalls = new Settings(conf).integer(RichSpoutBatchExecutor.MAX_BATCH_SIZE_CONF, 1000);
    }

    @Override
    public void emitBatch(TransactionAttempt attempt, @Nullable Object unused, TridentCollector collector) {
        boolean first = latest == null;
        latest = collector;
        if (first) {
            spout.open(conf, context, new SpoutOutputCollector(new Catcher()));
        }
        settle(idsByTxid.tailMap(attempt.getTransactionId()), false);
        List<Object> ids = new ArrayList<>();
        idsByTxid.put(attempt.getTransactionId(), ids);
        for (int call = 0; call < mostCalls; call++) {
            spout.nextTuple();
            if (waiting.isEmpty()) {
                break;
            }
            for (Emitted tuple = waiting.poll(); tuple != null; tuple = waiting.poll()) {
                if (tuple.id() != null) {
                    ids.add(tuple.id());
                }
                collector.emit(tuple.values());
            }
        }
    }

    @Override
    public void success(TransactionAttempt attempt) {
        settle(idsByTxid.headMap(attempt.getTransactionId(), true), true);
    }

    @Override
    public void close() {
        if (latest != null) {
            spout.close();
        }
    }

    private void settle(SortedMap<Long, List<Object>> batches, boolean committed) {
        List<Object> ids = batches.values().stream().flatMap(List::stream).toList();
        batches.clear();
        ids.forEach(committed ? spout::ack : spout::fail);
    }

    private record Emitted(List<Object> values, @Nullable Object id) {}

    private final class Catcher implements ISpoutOutputCollector {
        @Override
        public List<Integer> emit(String streamId, List<Object> tuple, @Nullable Object messageId) {
            waiting.add(new Emitted(new ArrayList<>(tuple), messageId));
            return List.of();
        }

        @Override
        public void emitDirect(int taskId, String streamId, List<Object> tuple, @Nullable Object messageId) {
            throw new UnsupportedOperationException("Trident does not support direct streams");
        }

        @Override
        public long getPendingCount() {
            return idsByTxid.values().stream().mapToLong(List::size).sum();
        }

        @Override
        public void flush() {}

        @Override
        public void reportError(Throwable error) {
            requireNonNull(latest).reportError(error);
        }
    }
}
