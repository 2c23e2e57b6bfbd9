package org.apache.storm.coordination;

import io.gale.drpc.FailsWithReason;
import io.gale.drpc.Wiring;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.coordination.CoordinatedBolt.FinishedCallback;
import org.apache.storm.coordination.CoordinatedBolt.TimeoutCallback;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.ReportedFailedException;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a fresh copy of a batch bolt for each id. It belongs inside a {@link CoordinatedBolt}, which ends batches. */
public class BatchBoltExecutor implements IRichBolt, FinishedCallback, TimeoutCallback {
    public static final Logger LOG = LoggerFactory.getLogger(BatchBoltExecutor.class);
    private static final long serialVersionUID = 3606431431857606275L;

    private final byte[] boltSer;

    private transient Map<String, Object> conf;
    private transient TopologyContext context;
    private transient OutputCollector collector;
    private transient BatchOutputCollector batchCollector;

    /** Synchronized, because timeouts come on another thread. */
    private transient Map<Object, IBatchBolt<Object>> copies;

    /** Every copy starts with the state that the bolt has now. */
    @SuppressWarnings("rawtypes") // Storm's signature
    public BatchBoltExecutor(IBatchBolt bolt) {
        this.boltSer = Utils.javaSerialize(bolt);
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.conf = conf;
        this.context = context;
        this.collector = collector;
        this.batchCollector = new BatchOutputCollectorImpl(collector);
        this.copies = Collections.synchronizedMap(new HashMap<>());
    }

    @Override
    public void execute(Tuple input) {
        if (TupleUtils.isTick(input)) {
            return;
        }
        try {
            Object id = Wiring.idOf(input);
            IBatchBolt<Object> copy = copies.get(id);
            if (copy == null) {
                copy = copy();
                copies.put(id, copy);
                copy.prepare(conf, context, batchCollector, id);
            }
            copy.execute(input);
            collector.ack(input);
        } catch (FailedException e) {
            if (e instanceof ReportedFailedException) {
                collector.reportError(e);
            }
            if (collector instanceof FailsWithReason coordinated) {
                coordinated.fail(input, e.getMessage());
            } else {
                collector.fail(input);
            }
        }
    }

    @Override
    public void finishedId(Object id) {
        IBatchBolt<Object> copy = copies.remove(id);
        if (copy == null) {
            copy = copy();
            copy.prepare(conf, context, batchCollector, id);
        }
        copy.finishBatch();
    }

    @Override
    public void timeoutId(Object id) {
        copies.remove(id);
    }

    @Override
    public void cleanup() {}

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        copy().declareOutputFields(declarer);
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return copy().getComponentConfiguration();
    }

    @SuppressWarnings("unchecked") // ids are whatever the topology puts in field 0
    private IBatchBolt<Object> copy() {
        return Utils.javaDeserialize(boltSer, IBatchBolt.class);
    }
}
