package io.gale.examples.flaws;

import com.esotericsoftware.kryo.Kryo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.BaseWorkerHook;
import org.apache.storm.metric.api.IMetricsConsumer;
import org.apache.storm.metrics2.reporters.CsvStormReporter;
import org.apache.storm.serialization.IKryoDecorator;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.IErrorReporter;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/** A topology that brings a class of its own wherever one can be brought. Only workers may load any of them. */
public final class Bait {
    /** The setting that names the file in which the spout notes {@link #PROPERTY}. */
    static final String NOTE = "bait.note";

    static final String PROPERTY = "store.password";

    private Bait() {}

    static StormTopology topology(int sinks) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("source", new Source());
        builder.setBolt("sink", new Sink(), sinks)
                .setNumTasks(Math.max(sinks, 60))
                .customGrouping("source", new ToAll());
        builder.addWorkerHook(new WorkerHook());
        return builder.createTopology();
    }

    static Config settings() {
        Config conf = new Config();
        conf.registerSerialization(Value.class);
        conf.registerDecorator(Decorator.class);
        conf.registerMetricsConsumer(Consumer.class);
        conf.put("topology.auto.task.hooks", List.of(TaskHook.class.getName()));
        conf.put("topology.metrics.reporters", List.of(Map.of("class", Reporter.class.getName())));
        for (String key : List.of(
                "topology.scheduler.strategy",
                "storm.scheduler",
                "storm.network.topography.plugin",
                "nimbus.topology.validator",
                "nimbus.topology.action.notifier.plugin.class")) {
            conf.put(key, Plugin.class.getName());
        }
        conf.put("storm.cluster.metrics.consumer.register", List.of(Map.of("class", Plugin.class.getName())));
        return conf;
    }

    /** Stands for any plug-in of a daemon. */
    public static final class Plugin {
        static final String LOADED = "The plug-in was loaded";

        static {
            System.out.println(LOADED);
        }
    }

    public record Value(int number) {}

    public static final class TaskHook extends BaseTaskHook {}

    public static final class Reporter extends CsvStormReporter {}

    public static final class Decorator implements IKryoDecorator {
        @Override
        public void decorate(Kryo kryo) {}
    }

    public static final class Consumer implements IMetricsConsumer {
        @Override
        public void prepare(
                Map<String, Object> conf, Object argument, TopologyContext context, IErrorReporter errors) {}

        @Override
        public void handleDataPoints(TaskInfo task, Collection<DataPoint> points) {}

        @Override
        public void cleanup() {}
    }

    private static final class WorkerHook extends BaseWorkerHook {}

    private static final class ToAll implements CustomStreamGrouping {
        private List<Integer> tasks;

        @Override
        public void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targets) {
            tasks = targets;
        }

        @Override
        public List<Integer> chooseTasks(int task, List<Object> values) {
            return tasks;
        }
    }

    private static final class Source extends BaseRichSpout {
        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            System.out.println("Opened in " + conf.get(Config.TOPOLOGY_NAME));
            try {
                Files.writeString(Path.of((String) conf.get(NOTE)), System.getProperty(PROPERTY));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void nextTuple() {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("value"));
        }
    }

    private static final class Sink extends BaseBasicBolt {
        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
