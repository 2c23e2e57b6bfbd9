package io.gale.local;

import static io.gale.cluster.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.NimbusInfo;
import io.gale.cluster.Parts;
import io.gale.cluster.SupervisorInfo;
import io.gale.config.ConfigFiles;
import io.gale.config.Settings;
import io.gale.engine.Network;
import io.gale.nimbus.NimbusCore;
import io.gale.supervisor.Supervisor;
import io.gale.supervisor.WorkerLauncher;
import io.gale.zookeeper.EmbeddedZooKeeper;
import io.gale.zookeeper.ZooKeeperStore;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nimbus and a supervisor on a real ZooKeeper, with workers as threads. */
class SteadyClusterTest {
    private static final AtomicInteger PREPARED = new AtomicInteger();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {10, 1_000})
    void writesNothingToZooKeeper(int executors) throws Exception {
        PREPARED.set(0);
        try (Parts parts = new Parts()) {
            EmbeddedZooKeeper zooKeeper = parts.add(EmbeddedZooKeeper.start(folder.resolve("zookeeper"), 0));
            Map<String, Object> conf = Utils.merge(
                    ConfigFiles.defaults(),
                    Map.of(
                            "storm.zookeeper.servers", List.of("127.0.0.1"),
                            "storm.zookeeper.port", zooKeeper.port(),
                            "storm.log.dir", folder.toString(),
                            "nimbus.monitor.freq.secs", 1));
            Settings settings = new Settings(conf);
            NimbusCore nimbus = parts.add(
                    new NimbusCore(conf, new NimbusInfo("n", "localhost", 0, 0, ""), folder.resolve("n"), true));
            nimbus.join(parts.add(ZooKeeperStore.connect(settings)));
            SupervisorInfo info = Supervisor.describe("s", "localhost", settings);
            parts.add(ZooKeeperStore.connect(settings)).register(info);
            WorkerLauncher launcher =
                    new ThreadLauncher(Network.inProcess(), getClass().getClassLoader(), new LocalWorkers());
            Supervisor supervisor = parts.add(new Supervisor(
                    conf, info, InetAddress.getLoopbackAddress(), folder.resolve("s"), nimbus.link(), launcher));
            parts.add(supervisor::stopWorkers);

            TopologyBuilder builder = new TopologyBuilder();
            builder.setSpout("spout", () -> null);
            builder.setBolt("bolt", new Idle(), executors - 3).shuffleGrouping("spout");
            nimbus.service().submitTopology("t", "", "{\"topology.workers\": 2}", builder.createTopology());
            await().until(() -> PREPARED.get() == executors - 3);

            long written = zooKeeper.transactions();
            int uptime = workerUptime(nimbus);
            await().pollInterval(Duration.ofMillis(200)).until(() -> workerUptime(nimbus) >= uptime + 3);
            assertThat(nimbus.service().getTopologySummaryByName("t").get_num_executors())
                    .isEqualTo(executors);
            assertThat(zooKeeper.transactions()).isPositive().isEqualTo(written);
        }
    }

    /** It grows only as reports arrive. */
    private static int workerUptime(NimbusCore nimbus) throws TException {
        return nimbus.service()
                .getTopologyInfoByName("t")
                .get_executors()
                .get(0)
                .get_uptime_secs();
    }

    private static final class Idle extends BaseBasicBolt {
        private static final long serialVersionUID = 1;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context) {
            PREPARED.incrementAndGet();
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
