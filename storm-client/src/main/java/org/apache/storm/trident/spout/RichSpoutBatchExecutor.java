package org.apache.storm.trident.spout;

import io.gale.trident.source.AlwaysReady;
import io.gale.trident.source.RichSpoutEmitter;
import java.util.Map;
import org.apache.storm.generated.StreamInfo;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.OutputFieldsGetter;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/**
 * Makes batches of a plain spout's tuples. Their ids are acked when the batch commits and failed when it is retried, so
 * each tuple is processed at least once.
 */
public class RichSpoutBatchExecutor implements ITridentSpout<Object> {
    /** The setting for the most calls of {@code nextTuple} in one task's share of a batch. Unset, it is 1000. */
    public static final String MAX_BATCH_SIZE_CONF = "topology.spout.max.batch.size";

    private static final long serialVersionUID = 1L;

    private final IRichSpout spout;

    /** Wraps a spout that declares one stream. */
    public RichSpoutBatchExecutor(IRichSpout spout) {
        this.spout = spout;
    }

    @Override
    public BatchCoordinator<Object> getCoordinator(
            String txStateId, Map<String, Object> conf, TopologyContext context) {
        return new AlwaysReady();
    }

    @Override
    public Emitter<Object> getEmitter(String txStateId, Map<String, Object> conf, TopologyContext context) {
        return new RichSpoutEmitter(spout, conf, context);
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return spout.getComponentConfiguration();
    }

    @Override
    public Fields getOutputFields() {
        OutputFieldsGetter declared = new OutputFieldsGetter();
        spout.declareOutputFields(declared);
        Map<String, StreamInfo> streams = declared.getFieldsDeclaration();
        if (streams.size() != 1 || streams.values().iterator().next().is_direct()) {
            throw new IllegalArgumentException("Trident needs a spout with one stream, which is not direct. "
                    + spout.getClass().getName() + " declares " + streams.keySet() + ".");
        }
        return new Fields(streams.values().iterator().next().get_output_fields());
    }
}
