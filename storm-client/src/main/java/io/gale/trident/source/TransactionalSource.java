package io.gale.trident.source;

import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.spout.IPartitionedTridentSpout;
import org.apache.storm.trident.spout.ISpoutPartition;
import org.apache.storm.trident.spout.ITridentSpout;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** An {@link IPartitionedTridentSpout}. */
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
        return new TransactionalReader<>(spout.getEmitter(conf, context), stream, conf, context);
    }
}
