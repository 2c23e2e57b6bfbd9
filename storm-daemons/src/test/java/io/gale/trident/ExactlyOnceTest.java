package io.gale.trident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.topology.FailedException;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.trident.state.BaseStateUpdater;
import org.apache.storm.trident.state.map.MapState;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Message timeouts are off, so nothing here recovers by waiting. */
class ExactlyOnceTest {
    @AutoClose
    static LocalCluster cluster;

    private final World world = new World();

    @BeforeAll
    static void start() throws Exception {
        cluster = new LocalCluster.Builder().withPortsPerSupervisor(6).build();
    }

    @ParameterizedTest(name = "opaque: {0}, seed {1}")
    @CsvSource({"true,1", "true,2", "true,3", "false,1", "false,2"})
    void countsAreExactThroughFailuresAndCrashes(boolean opaque, long seed) throws Exception {
        List.of("a", "b", "logs/c").forEach(partition -> Topologies.fill(world, partition, 80));
        world.misbehave(seed, 12, 2);
        try (var running = Topologies.submit(cluster, world.id, Topologies.counting(world, opaque))) {
            Topologies.awaitExactCounts(world);
        }
        assertThat(world.faultsDealt).hasValueGreaterThan(8);
        assertThat(world.events("wrote ").map(Long::valueOf)).isSorted();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void partitionsMayChangeHandsWhileBatchesAreInFlight(boolean opaque) throws Exception {
        Topologies.fill(world, "z", 150);
        try (var running = Topologies.submit(cluster, world.id, Topologies.counting(world, opaque))) {
            for (String earlier : List.of("y", "x", "w", "v")) {
                long seen = Topologies.lastTxid(world);
                Topologies.soon().until(() -> Topologies.lastTxid(world) > seen + 2);
                Topologies.fill(world, earlier, 100);
            }
            Topologies.awaitExactCounts(world);
        }
    }

    @Test
    void metadataThatJsonCannotSeeStillMovesOnAndRetriesStillCountOnce() throws Exception {
        Topologies.fill(world, "a", 80);
        world.misbehave(1, 8, 0);
        TridentTopology topology = new TridentTopology();
        topology.newStream(world.id, new Logs.Secretive(world.id))
                .groupBy(new Fields("n"))
                .persistentAggregate(Stores.opaque(world, "counts"), new Count(), new Fields("count"))
                .parallelismHint(2);

        try (var running = Topologies.submit(cluster, world.id, topology)) {
            Topologies.soon()
                    .untilAsserted(() -> assertThat(world.counts("counts")).isEqualTo(world.tally()));
        }
        assertThat(world.faultsDealt).hasValueGreaterThan(4);
    }

    @Test
    void aKeyThatARetrySendsToAnotherTaskIsKept() throws Exception {
        String id = world.id;
        world.partition("a").addAll(LongStream.range(0, 10).boxed().toList());
        world.trap("after both tasks have written", () -> {
            throw new FailedException();
        });
        TridentTopology topology = new TridentTopology();
        topology.newStream(world.id, new Logs.Opaque(world.id))
                // The worst that a shuffle can do: in each try, the two tasks swap their keys.
                .map(
                        tuple -> {
                            long n = tuple.getLong(0);
                            int tries = World.of(id)
                                    .thing("tries of " + n, AtomicInteger::new)
                                    .getAndIncrement();
                            return new Values(n, (n + tries) % 2);
                        },
                        new Fields("n", "side"))
                .partitionBy(new Fields("side"))
                .partitionPersist(Stores.opaque(world, "counts"), new Fields("n"), new PutOne())
                .parallelismHint(2)
                .newValuesStream()
                .aggregate(new Count(), new Fields("count"))
                .peek(all -> World.of(id).risk("after both tasks have written", 1));

        try (var running = Topologies.submit(cluster, world.id, topology)) {
            Topologies.awaitExactCounts(world);
        }
    }

    @Test
    void aRetryThatLacksTuplesWaitsUntilTheSourceHasThem() throws Exception {
        try (var running = submitWithAStuckBatch()) {
            assertThat(world.counts("counts")).isEmpty();
            Logs.replaysAreCut(world).set(false);
            Topologies.awaitExactCounts(world);
        }
    }

    @Test
    void theNextTopologyGoesOnWithoutTuplesThatAreGone() throws Exception {
        submitWithAStuckBatch().close();
        Topologies.soon().until(() -> cluster.isTopologyNameAllowed(world.id));

        try (var running = Topologies.submit(cluster, world.id, Topologies.counting(world, false))) {
            Topologies.soon().until(() -> world.counts("counts").containsKey(39L));
        }
        assertThat(world.counts("counts")).containsKey(0L).doesNotContainKeys(1L, 2L);
    }

    @Test
    void aRebalanceRetriesNoBatch() throws Exception {
        Topologies.fill(world, "a", 50);
        try (var running = Topologies.submit(cluster, world.id, Topologies.counting(world, true))) {
            for (int workers : new int[] {3, 1}) {
                Topologies.awaitExactCounts(world);
                Topologies.fill(world, "a", 300);
                RebalanceOptions options = new RebalanceOptions();
                options.set_num_workers(workers);
                cluster.rebalance(world.id, options);
                Topologies.soon().until(() -> {
                    TopologySummary summary = cluster.getTopologySummaryByName(world.id);
                    return summary.get_status().equals("ACTIVE") && summary.get_num_workers() == workers;
                });
            }
            Topologies.awaitExactCounts(world);
        }
        assertThat(world.events("emit ")).allMatch(attempt -> attempt.endsWith(":0"));
    }

    @Test
    void aNewTopologyResumesAStreamWithItsMetadataInItsOwnTypes() throws Exception {
        for (String name : List.of("first", "second")) {
            Topologies.fill(world, "a", 30);
            try (var running = Topologies.submit(cluster, name + world.id, Topologies.counting(world, false))) {
                Topologies.awaitExactCounts(world);
            }
            Topologies.soon().until(() -> cluster.isTopologyNameAllowed(name + world.id));
        }
        assertThat(world.events("emit ")).containsOnlyOnce("1:0");
    }

    @Test
    void twoRunningTopologiesCannotShareAStream() throws Exception {
        try (var running = Topologies.submit(cluster, "owner", Topologies.counting(world, true))) {
            assertThatThrownBy(() -> Topologies.submit(cluster, "intruder", Topologies.counting(world, true)))
                    .isInstanceOf(InvalidTopologyException.class)
                    .hasMessageContainingAll("owner", "/transactional/" + world.id, "another name");

            Config elsewhere = Topologies.conf();
            elsewhere.put(Config.TRANSACTIONAL_ZOOKEEPER_ROOT, "/other");
            cluster.submitTopology(
                            "neighbour",
                            elsewhere,
                            Topologies.counting(world, true).build())
                    .close();
        }
    }

    @Test
    void aTopologyWithoutAckersIsRefused() {
        assertThatThrownBy(() -> cluster.submitTopology(
                        "blind",
                        Map.of(Config.TOPOLOGY_ACKER_EXECUTORS, 0),
                        Topologies.counting(world, true).build()))
                .isInstanceOf(InvalidTopologyException.class)
                .hasMessageContaining(Config.TOPOLOGY_ACKER_EXECUTORS);
    }

    /** The first batch has 0, 1 and 2. It fails before any write, and has then been replayed in part 15 times. */
    private LocalCluster.LocalTopology submitWithAStuckBatch() throws Exception {
        world.partition("a").addAll(LongStream.range(0, 40).boxed().toList());
        Logs.replaysAreCut(world).set(true);
        world.trap("after a read", () -> {
            throw new FailedException();
        });
        TridentTopology topology = new TridentTopology();
        topology.newStream(world.id, new Logs.Transactional(world.id))
                .parallelismHint(2)
                .groupBy(new Fields("n"))
                .persistentAggregate(Stores.transactional(world, "counts"), new Count(), new Fields("count"));
        LocalCluster.LocalTopology running = Topologies.submit(cluster, world.id, topology);
        Topologies.soon().until(() -> world.events.contains("emit 1:15"));
        return running;
    }

    /** Stores 1 under each tuple, as a table of events by their ids would. */
    private static final class PutOne extends BaseStateUpdater<MapState<Long>> {
        @Override
        public void updateState(MapState<Long> state, List<TridentTuple> tuples, TridentCollector collector) {
            state.multiPut(List.copyOf(tuples), Collections.nCopies(tuples.size(), 1L));
        }
    }
}
