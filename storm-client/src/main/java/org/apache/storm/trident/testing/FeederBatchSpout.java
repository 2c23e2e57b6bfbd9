package org.apache.storm.trident.testing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.spout.ITridentSpout;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Emits the batches that a test feeds it. The test and the topology must share a JVM. */
public class FeederBatchSpout implements ITridentSpout<Map<Integer, List<List<Object>>>>, IFeeder {
    private static final long serialVersionUID = 1L;

    /** The feeds that have not committed, oldest first, of all spouts. */
    private static final Queue<Feed> FEEDS = new ConcurrentLinkedQueue<>();

    private final String id = UUID.randomUUID().toString();
    private final Fields fields;
    private boolean waitToEmit = true;

    public FeederBatchSpout(List<String> fields) {
        this.fields = new Fields(fields);
    }

    /** Whether batches wait for a feed, as they do by default, or start empty. */
    public void setWaitToEmit(boolean trueIfWait) {
        waitToEmit = trueIfWait;
    }

    @Override
    @SuppressWarnings("unchecked") // Storm's signature
    public void feed(Object tuples) {
        Feed feed = new Feed(id, (List<List<Object>>) tuples);
        FEEDS.add(feed);
        try {
            feed.committed.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while a batch was committing", e);
        } finally {
            FEEDS.remove(feed);
        }
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return null;
    }

    @Override
    public Fields getOutputFields() {
        return fields;
    }

    @Override
    public BatchCoordinator<Map<Integer, List<List<Object>>>> getCoordinator(
            String txStateId, Map<String, Object> conf, TopologyContext context) {
        return new FeederCoordinator(
                context.getComponentTasks("spout-" + txStateId).size());
    }

    @Override
    @SuppressWarnings("unchecked") // a committer's emitter is raw in Storm
    public Emitter<Map<Integer, List<List<Object>>>> getEmitter(
            String txStateId, Map<String, Object> conf, TopologyContext context) {
        return new ShareEmitter(context.getThisTaskIndex());
    }

    /** Deals each feed's tuples to the tasks, by their index. */
    public class FeederCoordinator implements ITridentSpout.BatchCoordinator<Map<Integer, List<List<Object>>>> {
        private final int numPartitions;

        public FeederCoordinator(int numPartitions) {
            this.numPartitions = numPartitions;
        }

        @Override
        public Map<Integer, List<List<Object>>> initializeTransaction(
                long txid,
                @Nullable Map<Integer, List<List<Object>>> prevMetadata,
                @Nullable Map<Integer, List<List<Object>>> currMetadata) {
            Map<Integer, List<List<Object>>> shares = new HashMap<>();
            find(txid)
                    .or(() -> currMetadata == null ? find(Feed.WAITING) : Optional.empty())
                    .ifPresent(feed -> {
                        feed.txid = txid;
                        for (int i = 0; i < feed.tuples.size(); i++) {
                            shares.computeIfAbsent(i % numPartitions, first -> new ArrayList<>())
                                    .add(new ArrayList<>(feed.tuples.get(i)));
                        }
                    });
            return shares;
        }

        @Override
        public void success(long txid) {
            find(txid).ifPresent(feed -> feed.committed.countDown());
        }

        @Override
        public boolean isReady(long txid) {
            return !waitToEmit || find(Feed.WAITING).isPresent();
        }

        @Override
        public void close() {}

        private Optional<Feed> find(long txid) {
            return FEEDS.stream()
                    .filter(feed -> feed.spout.equals(id) && feed.txid == txid)
                    .findFirst();
        }
    }

    private static final class Feed {
        static final long WAITING = -1;

        final String spout;
        final List<List<Object>> tuples;
        final CountDownLatch committed = new CountDownLatch(1);
        volatile long txid = WAITING;

        Feed(String spout, List<List<Object>> tuples) {
            this.spout = spout;
            this.tuples = tuples;
        }
    }
}
