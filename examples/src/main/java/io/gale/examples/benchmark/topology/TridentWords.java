package io.gale.examples.benchmark.topology;

import io.gale.examples.benchmark.meter.Count;
import io.gale.examples.benchmark.meter.Meter;
import io.gale.examples.benchmark.meter.Throttle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.IMetricsContext;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.BaseFunction;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.spout.IBatchSpout;
import org.apache.storm.trident.state.OpaqueValue;
import org.apache.storm.trident.state.State;
import org.apache.storm.trident.state.StateFactory;
import org.apache.storm.trident.state.map.IBackingMap;
import org.apache.storm.trident.state.map.OpaqueMap;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;

/** The word count in Trident, into an opaque state in memory. */
public final class TridentWords {
    private static final int SPOUT_TASKS = 2;
    private static final int SENTENCES_PER_TASK = 10_000;
    private static final Fields WORD = new Fields("word");

    private TridentWords() {}

    public static StormTopology topology() {
        TridentTopology topology = new TridentTopology();
        // A new name, so that no run resumes another's progress.
        topology.newStream("sentences-" + UUID.randomUUID(), new Sentences())
                .parallelismHint(SPOUT_TASKS)
                .shuffle()
                .each(new Fields("sentence"), new Split(), WORD)
                .parallelismHint(2)
                .groupBy(WORD)
                .persistentAggregate(
                        new Counts(), new org.apache.storm.trident.operation.builtin.Count(), new Fields("count"))
                .parallelismHint(2);
        return topology.build();
    }

    /** Emits full batches while the throttle is open, and times each from the start of its emit to its commit. */
    private static final class Sentences implements IBatchSpout {
        private final List<Sample> samples = new ArrayList<>();
        private final Map<Long, Long> beganAtNanos = new HashMap<>();
        private transient Meter meter;
        private transient Throttle throttle;

        @SuppressWarnings("NullAway.Init") // open sets them
        Sentences() {}

        @Override
        public void open(Map<String, Object> conf, TopologyContext context) {
            Random random = new Random(context.getThisTaskIndex());
            while (samples.size() < 1024) {
                samples.add(WordCount.sample(random));
            }
            throttle = new Throttle(conf);
            meter = new Meter(conf, context.getThisTaskId());
        }

        @Override
        public void emitBatch(long txid, TridentCollector collector) {
            if (beganAtNanos.containsKey(txid)) {
                meter.add(Count.FAILED, 1);
            } else if (throttle.get() == Throttle.FULL) {
                beganAtNanos.put(txid, System.nanoTime());
                for (int i = 0; i < SENTENCES_PER_TASK; i++) {
                    Sample sample = samples.get(i % samples.size());
                    meter.add(Count.SENT, 1);
                    meter.add(Count.EXPECTED, sample.arrivals());
                    meter.add(Count.EXPECTED_CHECKSUM, sample.digest());
                    collector.emit(new Values(sample.value()));
                }
                meter.add(Count.TRACKED, SENTENCES_PER_TASK);
            }
        }

        @Override
        public void ack(long txid) {
            Long began = beganAtNanos.remove(txid);
            if (began != null) {
                meter.latency(System.nanoTime() - began);
                meter.add(Count.ACKED, SENTENCES_PER_TASK);
            }
        }

        @Override
        public void close() {}

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return new HashMap<>(); // Storm adds to it.
        }

        @Override
        public Fields getOutputFields() {
            return new Fields("sentence");
        }
    }

    /** The jar's own, so that both engines run the same code. */
    private static final class Split extends BaseFunction {
        @Override
        public void execute(TridentTuple sentence, TridentCollector collector) {
            for (String word : WordCount.words((String) sentence.get(0))) {
                collector.emit(new Values(word));
            }
        }
    }

    /** Meters by how much each stored count grows. */
    private static final class Counts implements StateFactory {
        /** No task has this id, nor any below it. */
        private static final int FIRST_METER = -2;

        @Override
        @SuppressWarnings("rawtypes") // Storm's signature
        public State makeState(Map<String, Object> conf, IMetricsContext metrics, int partition, int partitions) {
            Meter meter = new Meter(conf, FIRST_METER - partition);
            Map<List<Object>, OpaqueValue> counts = new HashMap<>();
            return OpaqueMap.build(new IBackingMap<OpaqueValue>() {
                @Override
                public List<OpaqueValue> multiGet(List<List<Object>> keys) {
                    return keys.stream().map(counts::get).toList();
                }

                @Override
                public void multiPut(List<List<Object>> keys, List<OpaqueValue> values) {
                    for (int i = 0; i < keys.size(); i++) {
                        long gain = count(values.get(i)) - count(counts.put(keys.get(i), values.get(i)));
                        meter.add(Count.ARRIVED, gain);
                        meter.add(
                                Count.ARRIVED_CHECKSUM,
                                gain * keys.get(i).get(0).hashCode());
                    }
                }
            });
        }

        private static long count(@Nullable OpaqueValue<?> stored) {
            return stored != null && stored.getCurr() instanceof Long count ? count : 0;
        }
    }
}
