package io.gale.drpc.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.Metric;
import com.esotericsoftware.kryo.Kryo;
import io.gale.topology.Components;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.apache.storm.Constants;
import org.apache.storm.coordination.BatchOutputCollector;
import org.apache.storm.drpc.DRPCSpout;
import org.apache.storm.drpc.KeyedFairBolt;
import org.apache.storm.drpc.LinearDRPCTopologyBuilder;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.OutputFieldsGetter;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseBatchBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.DRPCClient;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.Logger;

/** Runs this file's nested programs on Apache Storm's published client library, against Gale. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ApacheStormTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void itsClientGetsResultsAndFailures() throws Exception {
        server.serve("shout", text -> text + "!");
        server.serve("picky", text -> {
            throw new IllegalArgumentException("no " + text);
        });
        assertThat(onStorm(Calls.class, server.get().port()))
                .isEqualTo(List.of("ThriftClient", "Grüße 🌩!", "FAILED_REQUEST no thanks", "!"));
    }

    @Test
    void aLinearFunctionThatItBuiltHasOurShapeAndDeserializes() throws Exception {
        StormTopology theirs = read((byte[]) onStorm(Build.class, 2));
        StormTopology ours = read(new Build(2).call());

        // Our join also hears the last bolt's reports, to let go of failed requests.
        ours.get_bolts()
                .get("bolt3")
                .get_common()
                .get_inputs()
                .remove(new GlobalStreamId("bolt2", Constants.COORDINATED_STREAM_ID));
        assertThat(Components.of(ours)).isEqualTo(Components.of(theirs));

        byte[] spout = theirs.get_spouts().get("spout").get_spout_object().get_serialized_java();
        assertThat(Utils.javaDeserialize(spout, DRPCSpout.class).get_function()).isEqualTo("f");
        assertThat(theirs.get_bolts().values()).hasSize(6).allSatisfy(bolt -> {
            OutputFieldsGetter outputs = new OutputFieldsGetter();
            Utils.javaDeserialize(bolt.get_bolt_object().get_serialized_java(), IRichBolt.class)
                    .declareOutputFields(outputs);
            assertThat(outputs.getFieldsDeclaration())
                    .isEqualTo(bolt.get_common().get_streams());
        });
    }

    public record Calls(int port) implements Callable<List<String>> {
        @Override
        public List<String> call() throws TException {
            try (DRPCClient client = new DRPCClient(Utils.readDefaultConfig(), "127.0.0.1", port)) {
                List<String> seen = new ArrayList<>();
                seen.add(DRPCClient.class.getSuperclass().getSimpleName());
                seen.add(client.execute("shout", "Grüße 🌩"));
                try {
                    seen.add(client.execute("picky", "thanks"));
                } catch (DRPCExecutionException e) {
                    seen.add(e.get_type() + " " + e.get_msg());
                }
                seen.add(client.execute("shout", ""));
                return seen;
            }
        }
    }

    public record Build(int parallelism) implements Callable<byte[]> {
        @Override
        public byte[] call() throws TException {
            LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder("f");
            builder.addBolt(new Basic(), parallelism);
            builder.addBolt(new KeyedFairBolt(new Basic())).shuffleGrouping();
            builder.addBolt(new Batch(), parallelism).fieldsGrouping(new Fields("id"));
            return new TSerializer().serialize(builder.createRemoteTopology());
        }
    }

    static final class Basic extends BaseBasicBolt {
        private static final long serialVersionUID = 1;

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id", "piece"));
        }
    }

    static final class Batch extends BaseBatchBolt<Object> {
        private static final long serialVersionUID = 1;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, BatchOutputCollector out, Object id) {}

        @Override
        public void execute(Tuple input) {}

        @Override
        public void finishBatch() {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("id", "result"));
        }
    }

    private Object onStorm(Class<? extends Callable<?>> program, int argument) throws Exception {
        List<URL> classPath = new ArrayList<>();
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(Path.of("target", "apache-storm"))) {
            for (Path jar : jars) {
                classPath.add(jar.toUri().toURL());
            }
        }
        for (Class<?> needed : List.of(program, Logger.class, Kryo.class, Metric.class)) {
            classPath.add(needed.getProtectionDomain().getCodeSource().getLocation());
        }
        ClassLoader storm = server.closedLater(
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()));
        FutureTask<?> run = new FutureTask<>((Callable<?>)
                storm.loadClass(program.getName()).getConstructor(int.class).newInstance(argument));
        Thread thread = new Thread(run);
        thread.setContextClassLoader(storm);
        thread.start();
        return run.get();
    }

    private static StormTopology read(byte[] bytes) throws TException {
        StormTopology topology = new StormTopology();
        new TDeserializer().deserialize(topology, bytes);
        Components.of(topology).values().forEach(ComponentCommon::unset_json_conf);
        return topology;
    }
}
