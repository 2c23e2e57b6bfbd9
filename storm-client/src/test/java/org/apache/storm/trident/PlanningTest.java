package org.apache.storm.trident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.topology.Components;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.generated.StreamInfo;
import org.apache.storm.trident.operation.DefaultResourceDeclarer;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.trident.state.StateSpec;
import org.apache.storm.trident.testing.FeederBatchSpout;
import org.apache.storm.trident.testing.FixedBatchSpout;
import org.apache.storm.trident.testing.MemoryMapState;
import org.apache.storm.trident.testing.Split;
import org.apache.storm.trident.testing.TrueFilter;
import org.apache.storm.tuple.Fields;
import org.junit.jupiter.api.Test;

class PlanningTest {
    private static final Fields A = new Fields("a");
    private static final Fields COUNT = new Fields("count");

    private final TridentTopology topology = new TridentTopology();

    @Test
    void operationsBetweenRepartitioningsShareABoltWithTheirLargestHintAndTheirNames() {
        stream("in")
                .name("clean")
                .filter(new TrueFilter())
                .parallelismHint(2)
                .name("split")
                .each(A, new Split(), new Fields("word"))
                .parallelismHint(3)
                .groupBy(new Fields("word"))
                .persistentAggregate(new MemoryMapState.Factory(), new Count(), COUNT)
                .parallelismHint(5)
                .newValuesStream()
                .shuffle()
                .parallelismHint(9)
                .filter(new TrueFilter())
                .name("last");

        assertThat(hints())
                .isEqualTo(Map.of(
                        "$mastercoord-bg0", 1, "spout-in", 3, "b-0-clean-split", 3, "b-1-split", 5, "b-2-last", 1));
    }

    @Test
    void aCombinerSendsOnlyKeysAndPartialResults() {
        stream("in").groupBy(A).aggregate(new Count(), COUNT);

        assertThat(Components.of(topology.build()).get("b-0").get_streams().values())
                .filteredOn(stream -> !stream.is_direct())
                .singleElement()
                .extracting(StreamInfo::get_output_fields)
                .isEqualTo(List.of("$batchId", "a", "count"));
    }

    @Test
    void aSpoutsLimitAndAStatesDemandBeatTheHints() {
        StateSpec three = new StateSpec(new MemoryMapState.Factory());
        three.requiredNumPartitions = 3;
        topology.newStream("one", new FixedBatchSpout(A, 1))
                .filter(new TrueFilter())
                .parallelismHint(4)
                .groupBy(A)
                .persistentAggregate(three, new Count(), COUNT)
                .parallelismHint(5);

        assertThat(hints())
                .containsEntry("spout-one", 1)
                .containsEntry("b-0", 1)
                .containsEntry("b-1", 3);
    }

    @Test
    void onlyConnectedStreamsShareAMaster() {
        topology.merge(stream("x"), stream("y"));
        stream("z");

        assertThat(topology.build().get_spouts()).containsOnlyKeys("$mastercoord-bg0", "$mastercoord-bg1");
    }

    @Test
    void aBoltAsksForTheSumOfItsOperationsResources() {
        topology.setResourceDefaults(new DefaultResourceDeclarer<>().setCPULoad(10));
        stream("in").filter(new TrueFilter()).setCPULoad(25).filter(new TrueFilter());

        assertThat(Components.conf(Components.of(topology.build()).get("b-0")))
                .containsEntry(Config.TOPOLOGY_COMPONENT_CPU_PCORE_PERCENT, 35.0);
    }

    @Test
    void mistakesAreNamedWhileBuilding() {
        Stream in = stream("in");

        assertThatThrownBy(() -> in.project(COUNT))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("count", "[a, b]");
        assertThatThrownBy(() -> in.each(A, new Split(), new Fields("b"))).hasMessageContaining("'b' is already");
        assertThatThrownBy(() -> in.aggregate(new Count(), new Fields("x", "y")))
                .hasMessageContaining("one output field");
        assertThatThrownBy(() -> topology.merge(in, in.project(A))).hasMessageContaining("too few fields");
        assertThatThrownBy(() -> stream("in")).hasMessageContaining("share their progress");
        assertThatThrownBy(() -> stream("/in/")).hasMessageContaining("share their progress");
        assertThatThrownBy(() -> stream("../up")).hasMessageContaining("not a path");
        topology.merge(in.project(A), topology.newDRPCStream("call"));
        assertThatThrownBy(topology::build).hasMessageContaining("DRPC stream cannot be joined");
    }

    private Stream stream(String name) {
        return topology.newStream(name, new FeederBatchSpout(List.of("a", "b")));
    }

    private Map<String, Integer> hints() {
        return Components.of(topology.build()).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        component -> Math.max(1, component.getValue().get_parallelism_hint())));
    }
}
