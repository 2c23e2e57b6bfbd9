package org.apache.storm.testing;

import io.gale.testing.Shared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;
import org.jspecify.annotations.Nullable;

/** Keeps and acks all that it is sent. The test's own instance sees what its copies have kept. */
public class TupleCaptureBolt implements IRichBolt {
    private static final long serialVersionUID = 1;

    private final Shared<Captured> captured = new Shared<>(Captured::new);
    private transient OutputCollector collector;

    public TupleCaptureBolt() {}

    @Override
    public void prepare(Map<String, Object> topoConf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
    }

    @Override
    public void execute(Tuple input) {
        if (!TupleUtils.isTick(input)) {
            captured.get().add(input);
        }
        collector.ack(input);
    }

    /** A copy of the tuples so far, by the component that emitted them. */
    public Map<String, List<FixedTuple>> getResults() {
        return captured.get().copy();
    }

    /** Takes the tuples so far. */
    public Map<String, List<FixedTuple>> getAndClearResults() {
        return captured.get().take();
    }

    /** Takes the tuples once the topology has ended, and frees what held them. */
    public Map<String, List<FixedTuple>> getAndRemoveResults() {
        Map<String, List<FixedTuple>> results = getAndClearResults();
        captured.discard();
        return results;
    }

    @Override
    public void cleanup() {}

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        return null;
    }

    private static final class Captured {
        private final Map<String, List<FixedTuple>> byComponent = new HashMap<>();

        synchronized void add(Tuple tuple) {
            byComponent
                    .computeIfAbsent(tuple.getSourceComponent(), component -> new ArrayList<>())
                    .add(new FixedTuple(tuple.getSourceStreamId(), new ArrayList<>(tuple.getValues())));
        }

        synchronized Map<String, List<FixedTuple>> copy() {
            Map<String, List<FixedTuple>> copy = new HashMap<>();
            byComponent.forEach((component, tuples) -> copy.put(component, new ArrayList<>(tuples)));
            return copy;
        }

        synchronized Map<String, List<FixedTuple>> take() {
            Map<String, List<FixedTuple>> taken = copy();
            byComponent.clear();
            return taken;
        }
    }
}
