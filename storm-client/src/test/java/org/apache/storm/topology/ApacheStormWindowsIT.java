package org.apache.storm.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.config.ConfigFiles;
import io.gale.config.ConfigRules;
import io.gale.task.TaskTimer;
import io.gale.task.WorkerScope;
import io.gale.topology.Components;
import io.gale.topology.TaskLayout;
import io.gale.topology.TopologyValidator;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import org.apache.storm.bolt.JoinBolt;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.lambda.LambdaSpout;
import org.apache.storm.streams.StreamBuilder;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.topology.base.BaseWindowedBolt.Count;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

/** What becomes of windows and streams that Apache Storm's own client has built. */
class ApacheStormWindowsIT {
    @Test
    void itsJoinRunsOnOurClasses() throws Exception {
        StormTopology topology = builtByStorm(Join.class);
        Bolt join = topology.get_bolts().get("join");
        IRichBolt bolt = Utils.javaDeserialize(join.get_bolt_object().get_serialized_java(), IRichBolt.class);
        Map<String, Object> conf =
                ConfigRules.componentOverlay(ConfigFiles.defaults(), Components.conf(join.get_common()));
        TopologyContext context = new WorkerScope(
                        "id",
                        topology,
                        conf,
                        TaskLayout.of(Map.of("join", 1, "left", 1, "right", 1)),
                        1,
                        Path.of(""),
                        Path.of(""),
                        List::of,
                        ForkJoinPool.commonPool())
                .taskContext(1, new HashMap<>());
        context.setTaskData(TaskTimer.TASK_DATA, new NoTimer());
        RecordingCollector recorder = new RecordingCollector();

        bolt.prepare(conf, context, new OutputCollector(recorder));
        bolt.execute(new TupleImpl(
                context,
                new Values("key"),
                "left",
                context.getComponentTasks("left").get(0),
                "default"));
        bolt.execute(new TupleImpl(
                context,
                new Values("key"),
                "right",
                context.getComponentTasks("right").get(0),
                "default"));

        assertThat(recorder.events)
                .containsExactly("emit rows [key, key] anchors [[key], [key]]", "ack [key]", "ack [key]");
    }

    @Test
    void itsStreamsAreRefusedWithTheWayOut() throws Exception {
        StormTopology topology = builtByStorm(Streams.class);

        assertThatThrownBy(() -> TopologyValidator.validateStructure(topology))
                .hasMessageContainingAll("Streams API", "storm jar");
    }

    private static StormTopology builtByStorm(Class<? extends Callable<byte[]>> builder) throws Exception {
        StormTopology topology = new StormTopology();
        new TDeserializer().deserialize(topology, ApacheStormLoader.run(builder));
        return topology;
    }

    private static final class NoTimer implements TaskTimer {
        @Override
        public void schedule(long delayMillis, Runnable job) {
            throw new AssertionError("An untracked count window needs no timer");
        }

        @Override
        public boolean isTopologyActive() {
            return true;
        }
    }

    public static final class Join implements Callable<byte[]> {
        @Override
        public byte[] call() throws Exception {
            TopologyBuilder builder = new TopologyBuilder();
            builder.setSpout("left", () -> "key");
            builder.setSpout("right", () -> "key");
            builder.setBolt(
                            "join",
                            new JoinBolt("left", "lambda")
                                    .leftJoin("right", "lambda", "left")
                                    .select("lambda, right:lambda")
                                    .withOutputStream("rows")
                                    .withTumblingWindow(Count.of(2)))
                    .globalGrouping("left")
                    .globalGrouping("right");
            return new TSerializer().serialize(builder.createTopology());
        }
    }

    public static final class Streams implements Callable<byte[]> {
        @Override
        public byte[] call() throws Exception {
            StreamBuilder builder = new StreamBuilder();
            builder.newStream(new LambdaSpout(() -> "word")).count().print();
            return new TSerializer().serialize(builder.build());
        }
    }
}
