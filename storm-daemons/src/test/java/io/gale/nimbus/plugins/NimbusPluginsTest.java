package io.gale.nimbus.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.gale.cluster.SupervisorInfo;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metric.api.DataPoint;
import org.apache.storm.metric.api.IClusterMetricsConsumer;
import org.apache.storm.networktopography.DNSToSwitchMapping;
import org.apache.storm.nimbus.DefaultTopologyValidator;
import org.apache.storm.nimbus.ITopologyActionNotifierPlugin;
import org.apache.storm.nimbus.StrictTopologyValidator;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.EvenScheduler;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.testing.TestPlannerSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NimbusPluginsTest {
    private static final List<String> HEARD = new CopyOnWriteArrayList<>();

    /** Wants a team to be named. */
    public static final class TeamRule extends DefaultTopologyValidator {
        @Override
        public void validate(String name, Map<String, Object> conf, StormTopology topology)
                throws InvalidTopologyException {
            if (((String) conf.get("team")).isEmpty()) {
                throw new InvalidTopologyException("Name the team of " + name);
            }
        }
    }

    /** Throws after each action, which must change nothing. */
    public static final class Listener implements ITopologyActionNotifierPlugin {
        @Override
        public void prepare(Map<String, Object> conf) {
            HEARD.add("prepare " + conf.get("channel").toString());
        }

        @Override
        public void notify(String name, String action) {
            HEARD.add(action + " " + name);
            throw new IllegalStateException("The chat is down");
        }

        @Override
        public void cleanup() {
            HEARD.add("cleanup");
        }
    }

    public static final class Dashboard implements IClusterMetricsConsumer {
        private Object argument;

        @Override
        public void prepare(Object argument) {
            this.argument = argument;
        }

        @Override
        public void handleDataPoints(ClusterInfo cluster, Collection<DataPoint> points) {
            points.forEach(point -> HEARD.add(argument + " " + point));
        }

        @Override
        public void handleDataPoints(SupervisorInfo supervisor, Collection<DataPoint> points) {
            points.forEach(point -> HEARD.add(supervisor.getSrcSupervisorId() + " " + point));
        }

        @Override
        public void cleanup() {
            HEARD.add("cleanup");
        }
    }

    public static final class OneRack implements DNSToSwitchMapping {
        @Override
        public Map<String, String> resolve(List<String> hosts) {
            return Map.of("localhost", "/cellar");
        }
    }

    public static final class RackWatcher extends EvenScheduler {
        @Override
        public void schedule(Topologies topologies, Cluster cluster) {
            HEARD.add(cluster.getNetworkTopography().toString());
            super.schedule(topologies, cluster);
        }
    }

    @BeforeEach
    void forget() {
        HEARD.clear();
    }

    @Test
    void aValidatorRefusesByThrowingAnything() throws Exception {
        try (LocalCluster cluster = start(Map.of("nimbus.topology.validator", TeamRule.class.getName()))) {
            assertThatThrownBy(() -> cluster.submitTopology("t", Map.of("team", ""), topology("idle")))
                    .isInstanceOf(InvalidTopologyException.class)
                    .hasMessage("Name the team of t");
            assertThatThrownBy(() -> cluster.submitTopology("t", Map.of(), topology("idle")))
                    .isInstanceOf(InvalidTopologyException.class)
                    .hasMessageContainingAll("TeamRule", "NullPointerException");
            cluster.submitTopology("t", Map.of("team", "shop"), topology("idle"));

            assertThat(cluster.getTopologySummaries()).hasSize(1);
        }
    }

    @Test
    void theStrictValidatorRefusesDots() throws Exception {
        try (LocalCluster cluster =
                start(Map.of("nimbus.topology.validator", StrictTopologyValidator.class.getName()))) {
            assertThatThrownBy(() -> cluster.submitTopology("t", Map.of(), topology("a.b")))
                    .hasMessageContaining("\"a.b\" has a dot");
        }
    }

    @Test
    void theNotifierHearsOfAcceptedActionsInOrder() throws Exception {
        try (LocalCluster cluster = start(
                Map.of("nimbus.topology.action.notifier.plugin.class", Listener.class.getName(), "channel", "ops"))) {
            cluster.submitTopology("t", Map.of(), topology("idle"));
            cluster.deactivate("t");
            assertThatThrownBy(() -> cluster.activate("other")).isInstanceOf(NotAliveException.class);
            cluster.rebalance("t", new RebalanceOptions());
            cluster.killTopology("t");
            await().atMost(Duration.ofMinutes(2)).until(() -> HEARD.contains("killTopology t"));
        }

        assertThat(HEARD)
                .containsExactly(
                        "prepare ops",
                        "submitTopology t",
                        "activate t",
                        "deactivate t",
                        "rebalance t",
                        "killTopology t",
                        "cleanup");
    }

    @Test
    void aPluginThatCannotStartKeepsNimbusFromStarting() {
        assertThatThrownBy(() -> start(Map.of("nimbus.topology.validator", "no.Such")))
                .hasMessageContainingAll("no.Such", "nimbus.topology.validator", "not on the class path");
        assertThatThrownBy(
                        () -> start(Map.of("nimbus.topology.action.notifier.plugin.class", Listener.class.getName())))
                .hasMessageContainingAll("Listener", "failed to start");
    }

    @Test
    void clusterConsumersAndSchedulersSeeTheCluster() throws Exception {
        try (LocalCluster cluster = start(Map.of(
                "storm.cluster.metrics.consumer.register",
                        List.of(Map.of("class", Dashboard.class.getName(), "argument", "all")),
                "storm.cluster.metrics.consumer.publish.interval.secs", 1,
                "storm.network.topography.plugin", OneRack.class.getName(),
                "storm.scheduler", RackWatcher.class.getName()))) {
            cluster.submitTopology("t", Map.of(), topology("idle"));

            await().atMost(Duration.ofMinutes(2))
                    .untilAsserted(() -> assertThat(HEARD)
                            .contains(
                                    "all [slotsFree = 5]",
                                    "all [tasksTotal = 2]",
                                    "supervisor-1 [slotsTotal = 3]",
                                    "{/cellar=[localhost]}")
                            .anyMatch(line -> line.matches("supervisor-. .usedMem = [1-9].*")));
        }
        assertThat(HEARD).contains("cleanup");
    }

    private static LocalCluster start(Map<String, Object> conf) throws Exception {
        return new LocalCluster.Builder().withDaemonConf(conf).build();
    }

    private static StormTopology topology(String spout) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout(spout, new TestPlannerSpout(true));
        return builder.createTopology();
    }
}
