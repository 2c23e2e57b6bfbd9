package org.apache.storm.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

class TopologyBuilderTest {
    private final TopologyBuilder builder = new TopologyBuilder();

    private static final class Remembering extends BaseBasicBolt {
        private static final long serialVersionUID = 1;

        private boolean declared;

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declared = true;
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return Map.of("declared", declared);
        }
    }

    @Test
    void whatAComponentWorksOutWhileDeclaringItsStreamsReachesTheWorker() {
        builder.setBolt("a", new Remembering());

        byte[] serialized =
                builder.createTopology().get_bolts().get("a").get_bolt_object().get_serialized_java();

        assertThat(Utils.javaDeserialize(serialized, IRichBolt.class).getComponentConfiguration())
                .containsEntry("declared", true);
    }

    @Test
    void refusesAnIdInUse() {
        builder.setSpout("a", () -> 1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.setBolt("a", tuple -> {}))
                .withMessage("Spout has already been declared for id a");
    }

    @Test
    void aRefusedHintLeavesTheIdFree() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.setSpout("a", () -> 1, 0))
                .withMessageContaining("'a' has 0");
        builder.setSpout("a", () -> 1, 2);
        assertThat(builder.createTopology().get_spouts().get("a").get_common().get_parallelism_hint())
                .isEqualTo(2);
    }

    @Test
    void namesTheComponentAndTheTypeThatCannotBeSerialized() {
        Thread captured = Thread.currentThread();
        builder.setSpout("names", () -> captured.getName());
        assertThatIllegalStateException()
                .isThrownBy(builder::createTopology)
                .withMessageContainingAll("Spout 'names'", "java.lang.Thread", "transient");
    }

    @Test
    void refusesKryoRegistrationsThroughADeclarer() {
        SpoutDeclarer spout = builder.setSpout("a", () -> 1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> spout.addConfiguration(Config.TOPOLOGY_KRYO_REGISTER, List.of("x")));
    }

    @Test
    void refusesAStreamOrFieldDeclaredTwice() {
        OutputFieldsGetter outputs = new OutputFieldsGetter();
        outputs.declare(new Fields("a"));
        assertThatIllegalArgumentException().isThrownBy(() -> outputs.declareStream("default", new Fields("b")));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Fields("a", "b", "a"))
                .withMessageContaining("'a'");
    }

    @Test
    void aBuiltTopologyIsUntouchedByLaterDeclarations() {
        BoltDeclarer bolt = builder.setBolt("b", tuple -> {}).addSharedMemory(new SharedOnHeap(1, "first"));
        StormTopology built = builder.createTopology();
        StormTopology before = built.deepCopy();

        bolt.shuffleGrouping("a").setNumTasks(3).addSharedMemory(new SharedOnHeap(1, "second"));

        assertThat(built).isEqualTo(before);
    }
}
