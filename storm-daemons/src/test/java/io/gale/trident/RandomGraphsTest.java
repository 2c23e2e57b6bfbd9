package io.gale.trident;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.trident.RandomGraph.Flow;
import io.gale.trident.RandomGraph.Row;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.apache.storm.LocalCluster;
import org.apache.storm.trident.Stream;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.state.BaseStateUpdater;
import org.apache.storm.trident.state.State;
import org.apache.storm.trident.tuple.TridentTuple;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -Dgale.trident.seeds=1000} runs more graphs. */
class RandomGraphsTest {
    private static final Comparator<Row> IN_ORDER =
            Comparator.comparingLong(Row::k).thenComparingLong(Row::v);

    @AutoClose
    static LocalCluster cluster;

    @BeforeAll
    static void start() throws Exception {
        cluster = new LocalCluster.Builder().withPortsPerSupervisor(6).build();
    }

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("gale.trident.seeds", 24));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyStreamCommitsWhatThePlainModelSaysWhateverFails(long seed) throws Exception {
        World world = new World();
        String id = world.id;
        RandomGraph graph = new RandomGraph(world, seed * 0x9E3779B97F4A7C15L);
        for (int i = 0; i < graph.flows.size(); i++) {
            String name = "flow" + i;
            Stream stream = graph.flows.get(i).stream();
            stream.global()
                    .partitionPersist(
                            (conf, metrics, index, count) -> new Recording(World.of(id), name),
                            stream.getOutputFields(),
                            new Recorder());
        }
        world.misbehave(seed, 8, seed % 3 == 0 ? 1 : 0);
        long sources = graph.flows.stream()
                .filter(flow -> flow.story().matches("source\\d"))
                .count();

        try (var running = Topologies.submit(cluster, id, graph.topology)) {
            Topologies.soon()
                    .until(() -> world.thing("finished", ConcurrentHashMap::newKeySet)
                                    .size()
                            == sources);
        }

        for (int i = 0; i < graph.flows.size(); i++) {
            Flow flow = graph.flows.get(i);
            Map<Long, List<Row>> committed = new Recording(world, "flow" + i).batches;
            for (int batch = 0; batch < RandomGraph.BATCHES; batch++) {
                assertThat(committed.getOrDefault(batch + 1L, List.of()))
                        .as("batch %d of %s", batch + 1, flow.story())
                        .isEqualTo(flow.batches().get(batch).stream()
                                .sorted(IN_ORDER)
                                .toList());
            }
            assertThat(world.events("flow" + i + " began ").map(Long::valueOf))
                    .as("the order of commits")
                    .isSorted();
        }
    }

    /** Keeps the rows of the latest try at each batch. */
    private static final class Recording implements State {
        private final World world;
        private final String name;
        private final Map<Long, List<Row>> batches;
        private Long txid;

        Recording(World world, String name) {
            this.world = world;
            this.name = name;
            batches = world.thing(name, ConcurrentHashMap::new);
        }

        @Override
        public void beginCommit(Long txid) {
            this.txid = txid;
            world.events.add(name + " began " + txid);
            batches.remove(txid);
            world.risk("before a commit", 40);
        }

        @Override
        public void commit(Long txid) {
            world.risk("after a commit", 40);
        }
    }

    private static final class Recorder extends BaseStateUpdater<Recording> {
        @Override
        public void updateState(Recording state, List<TridentTuple> tuples, TridentCollector collector) {
            state.batches.put(
                    state.txid,
                    tuples.stream()
                            .map(t -> new Row(RandomGraph.number(t, 0), RandomGraph.number(t, 1)))
                            .sorted(IN_ORDER)
                            .toList());
        }
    }
}
