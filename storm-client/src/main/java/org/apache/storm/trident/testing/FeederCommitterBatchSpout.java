package org.apache.storm.trident.testing;

import java.util.List;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.spout.ICommitterTridentSpout;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** A {@link FeederBatchSpout} that takes part in commits. */
@SuppressWarnings("unchecked") // Storm's signature
public class FeederCommitterBatchSpout implements ICommitterTridentSpout<Map<Integer, List<List<Object>>>>, IFeeder {
    private static final long serialVersionUID = 1L;

    private final FeederBatchSpout spout;

    public FeederCommitterBatchSpout(List<String> fields) {
        spout = new FeederBatchSpout(fields);
    }

    /** Whether batches wait for a feed, as they do by default, or start empty. */
    public void setWaitToEmit(boolean trueIfWait) {
        spout.setWaitToEmit(trueIfWait);
    }

    @Override
    public void feed(Object tuples) {
        spout.feed(tuples);
    }

    @Override
    public ICommitterTridentSpout.Emitter getEmitter(
            String txStateId, Map<String, Object> conf, TopologyContext context) {
        return new ShareEmitter(context.getThisTaskIndex());
    }

    @Override
    public BatchCoordinator<Map<Integer, List<List<Object>>>> getCoordinator(
            String txStateId, Map<String, Object> conf, TopologyContext context) {
        return spout.getCoordinator(txStateId, conf, context);
    }

    @Override
    public Fields getOutputFields() {
        return spout.getOutputFields();
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return spout.getComponentConfiguration();
    }
}
