package org.apache.storm.trident.spout;

import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** The simplest source: it is asked for batch 1, 2, 3 and so on, and again for any that failed. */
public interface IBatchSpout extends ITridentDataSource {
    /** Called on the worker, before the first batch. */
    void open(Map<String, Object> conf, TopologyContext context);

    /** Emits this task's share of a batch. For exact results, it emits the same tuples each time that it is asked. */
    void emitBatch(long batchId, TridentCollector collector);

    /** Says that a batch has committed, and will not be asked for again. */
    void ack(long batchId);

    /** Called when the task stops in good order. */
    void close();

    /** Settings for this spout alone. */
    @Nullable
    Map<String, Object> getComponentConfiguration();

    /** The fields of its tuples. */
    Fields getOutputFields();
}
