package io.gale.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.config.ConfigFiles;
import io.gale.topology.TaskLayout;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.TopologyBuilder;

class GraphTest {
    @Property(seed = "1", tries = 100)
    void backEdgesCloseCyclesAndWithoutThemThereAreNone(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 8) int bolts) {
        Random random = new Random(seed);
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("0", () -> "text");
        boolean[][] edges = new boolean[bolts + 1][bolts + 1];
        for (int to = 1; to <= bolts; to++) {
            BoltDeclarer bolt = builder.setBolt(String.valueOf(to), (tuple, out) -> {}, "field");
            for (int from = 0; from <= bolts; from++) {
                edges[from][to] = random.nextInt(3) == 0;
                if (edges[from][to]) {
                    bolt.shuffleGrouping(String.valueOf(from));
                }
            }
        }
        StormTopology topology = builder.createTopology();
        Graph graph = new Graph(topology, TaskLayout.of(topology, ConfigFiles.defaults()));

        boolean[][] reaches = new boolean[bolts + 1][bolts + 1];
        forEachPair(
                bolts,
                (from, to) -> reaches[from][to] = edges[from][to] && !graph.isBackEdge(from.toString(), to.toString()));
        IntStream.rangeClosed(0, bolts)
                .forEach(via ->
                        forEachPair(bolts, (from, to) -> reaches[from][to] |= reaches[from][via] && reaches[via][to]));

        forEachPair(bolts, (from, to) -> {
            assertThat(reaches[from][from]).isFalse();
            if (graph.isBackEdge(from.toString(), to.toString())) {
                assertThat(from.equals(to) || reaches[to][from]).isTrue();
            }
        });
    }

    private static void forEachPair(int last, BiConsumer<Integer, Integer> action) {
        IntStream.rangeClosed(0, last)
                .forEach(from -> IntStream.rangeClosed(0, last).forEach(to -> action.accept(from, to)));
    }
}
