package io.gale.trident.source;

import io.gale.trident.progress.Change;
import io.gale.trident.progress.Series;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.spout.IPartitionedTridentSpout;
import org.apache.storm.trident.spout.ISpoutPartition;
import org.apache.storm.trident.spout.ITridentSpout;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** An {@link IPartitionedTridentSpout}. A partition's share of a batch is stored before any of it can commit. */
record TransactionalSource<L, P extends ISpoutPartition, M>(IPartitionedTridentSpout<L, P, M> spout) implements Source {
    @Override
    public Fields fields() {
        return spout.getOutputFields();
    }

    @Override
    public @Nullable Map<String, Object> settings() {
        return spout.getComponentConfiguration();
    }

    @Override
    public ITridentSpout.BatchCoordinator<Object> coordinator(
            String stream, Map<String, Object> conf, TopologyContext context) {
        IPartitionedTridentSpout.Coordinator<L> own = spout.getCoordinator(conf, context);
        return new PartitionLister(own::getPartitionsForBatch, true, own::isReady, own::close);
    }

    @Override
    public Reader reader(String stream, Map<String, Object> conf, TopologyContext context) {
        IPartitionedTridentSpout.Emitter<L, P, M> emitter = spout.getEmitter(conf, context);
        return new PartitionedReader<L, P>(stream, conf, context) {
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
            void read(Order order, List<P> partitions, TridentCollector collector, List<Change> changes) {
                Map<P, M> fresh = new LinkedHashMap<>();
                for (P partition : partitions) {
                    Series series = historyOf(partition);
                    M stored = (M) series.at(order.txid());
                    if (!series.has(order.txid())) {
                        fresh.put(partition, (M) series.before(order.txid()));
                    } else if (stored != null) {
                        emitter.reEmitPartitionBatch(order.attempt(), collector, partition, stored);
                    }
                }
                if (fresh.isEmpty()) {
                    return;
                }
                List<P> read = List.copyOf(fresh.keySet());
                Map<String, M> shares =
                        byId(emitter.emitBatchNew(order.attempt(), collector, new LinkedHashSet<>(read), fresh));
                for (P partition : read) {
                    historyOf(partition).dropFrom(order.txid(), changes);
                    historyOf(partition).put(order.txid(), shares.get(partition.getId()), changes);
                }
            }

            @Override
            public void close() {
                log.close();
                emitter.close();
            }
        };
    }
}
