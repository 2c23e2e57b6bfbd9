package org.apache.storm.trident.testing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.spout.IBatchSpout;
import org.apache.storm.tuple.Fields;

/** Emits a fixed list of tuples, so many to a batch. It has one task, and starts at the top when that restarts. */
public class FixedBatchSpout implements IBatchSpout {
    private static final long serialVersionUID = 1L;

    private final Fields fields;
    private final int maxBatchSize;
    private final List<List<Object>> outputs;
    private final Map<Long, List<List<Object>>> unacked = new HashMap<>();
    private boolean cycle;
    private int next;

    @SafeVarargs
    public FixedBatchSpout(Fields fields, int maxBatchSize, List<Object>... outputs) {
        this.fields = fields;
        this.maxBatchSize = maxBatchSize;
        this.outputs = List.of(outputs);
    }

    /** Whether it starts again after the last tuple, or emits empty batches. */
    public void setCycle(boolean cycle) {
        this.cycle = cycle;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context) {
        next = 0;
    }

    @Override
    public void emitBatch(long batchId, TridentCollector collector) {
        unacked.computeIfAbsent(batchId, first -> nextBatch()).forEach(collector::emit);
    }

    @Override
    public void ack(long batchId) {
        unacked.remove(batchId);
    }

    @Override
    public void close() {}

    @Override
    public Map<String, Object> getComponentConfiguration() {
        Config conf = new Config();
        conf.setMaxTaskParallelism(1);
        return conf;
    }

    @Override
    public Fields getOutputFields() {
        return fields;
    }

    private List<List<Object>> nextBatch() {
        int from = cycle && next == outputs.size() ? 0 : next;
        next = from + Math.min(maxBatchSize, outputs.size() - from);
        return new ArrayList<>(outputs.subList(from, next));
    }
}
