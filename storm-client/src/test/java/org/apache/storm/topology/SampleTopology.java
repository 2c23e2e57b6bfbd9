package org.apache.storm.topology;

import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.grouping.ShuffleGrouping;
import org.apache.storm.hooks.BaseWorkerHook;
import org.apache.storm.spout.MultiScheme;
import org.apache.storm.spout.RawScheme;
import org.apache.storm.spout.SchemeAsMultiScheme;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.topology.base.BaseTickTupleAwareRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Uses every declarer and every class of the API that a serialized topology can hold. Gives the Thrift bytes. */
public final class SampleTopology implements Callable<byte[]> {
    public static StormTopology build() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("words", () -> "gale", 2)
                .setMaxSpoutPending(10L)
                .setDebug(true)
                .setNumTasks(4);
        builder.setBolt("split", (tuple, out) -> out.emit(new Values(tuple.getValue(0), 1)), 3, "word", "count")
                .shuffleGrouping("words")
                .setMaxTaskParallelism(5)
                .setMemoryLoad(10, 20)
                .setCPULoad(7.5)
                .addResource("gpu", 1);
        builder.setBolt("sink", tuple -> {})
                .globalGrouping("words")
                .fieldsGrouping("split", new Fields("word"))
                .addSharedMemory(new SharedOnHeap(8, "cache"));
        builder.setBolt("rich", new Rich(), 2)
                .partialKeyGrouping("split", new Fields("word"))
                .customGrouping("words", new ShuffleGrouping())
                .addConfiguration("own", "declarer");
        builder.setBolt("last", tuple -> {})
                .allGrouping("words")
                .noneGrouping("words")
                .localOrShuffleGrouping("split")
                .directGrouping("rich", "aimed")
                .addSharedMemory(new SharedOffHeapWithinNode(4, "node"))
                .addSharedMemory(new SharedOffHeapWithinWorker(2, "worker"));
        builder.addWorkerHook(new BaseWorkerHook());
        return builder.createTopology();
    }

    @Override
    public byte[] call() throws Exception {
        return new TSerializer().serialize(build());
    }

    static final class Rich extends BaseTickTupleAwareRichBolt {
        private static final long serialVersionUID = 1;

        final Fields fields = new Fields("a", "b");
        final Values values = new Values(1, "two");
        final MultiScheme scheme = new SchemeAsMultiScheme(new RawScheme());

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {}

        @Override
        protected void process(Tuple tuple) {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declareStream("aimed", true, fields);
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return Map.of("own", "component", "kept", 1);
        }
    }
}
