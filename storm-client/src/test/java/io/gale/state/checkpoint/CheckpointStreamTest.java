package io.gale.state.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.state.State;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Tuple;
import org.junit.jupiter.api.Test;

class CheckpointStreamTest {
    private final TopologyBuilder builder = new TopologyBuilder();

    static final class Idle extends BaseStatefulBolt<State> {
        private static final long serialVersionUID = 1;

        @Override
        public void initState(State state) {}

        @Override
        public void execute(Tuple input) {}
    }

    @Test
    void mirrorsEveryEdgeButThoseThatCloseACycle() {
        builder.setSpout("one", () -> 1);
        builder.setSpout("two", () -> 2);
        builder.setBolt("a", new Idle())
                .shuffleGrouping("one")
                .shuffleGrouping("two")
                .shuffleGrouping("b");
        builder.setBolt("b", tuple -> {}).shuffleGrouping("a").shuffleGrouping("b");
        builder.setBolt("c", tuple -> {})
                .shuffleGrouping("a")
                .shuffleGrouping("b")
                .shuffleGrouping("two");
        builder.setBolt("ticked", new Idle());

        StormTopology topology = builder.createTopology();

        assertThat(sources(topology, "a")).containsExactly("$checkpointspout");
        assertThat(sources(topology, "b")).containsExactly("a");
        assertThat(sources(topology, "c")).containsExactly("$checkpointspout", "a", "b");
        assertThat(sources(topology, "ticked")).containsExactly("$checkpointspout");
        assertThat(builder.createTopology()).isEqualTo(topology);
    }

    @Test
    void leavesATopologyWithoutStateAlone() {
        builder.setSpout("one", () -> 1);
        builder.setBolt("b", tuple -> {}).shuffleGrouping("one");

        assertThat(builder.createTopology().get_spouts()).containsOnlyKeys("one");
        assertThat(sources(builder.createTopology(), "b")).isEmpty();
    }

    private static List<String> sources(StormTopology topology, String bolt) {
        return topology.get_bolts().get(bolt).get_common().get_inputs().keySet().stream()
                .filter(input -> input.get_streamId().equals("$checkpoint"))
                .map(GlobalStreamId::get_componentId)
                .sorted()
                .toList();
    }
}
