package org.apache.storm.drpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.topology.Components;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.grouping.ShuffleGrouping;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.junit.jupiter.api.Test;

class LinearDRPCTopologyBuilderTest {
    private final LinearDRPCTopologyBuilder builder = new LinearDRPCTopologyBuilder("f");

    @Test
    void everyGroupingSubscribesToTheBoltBefore() {
        Fields id = new Fields("id");
        builder.addBolt(new Declares("id", "value"));
        builder.addBolt(new Declares("id", "value")).fieldsGrouping(id);
        builder.addBolt(new Declares("id", "value")).globalGrouping();
        builder.addBolt(new Declares("id", "value")).shuffleGrouping();
        builder.addBolt(new Declares("id", "value")).localOrShuffleGrouping();
        builder.addBolt(new Declares("id", "value")).noneGrouping();
        builder.addBolt(new Declares("id", "value")).allGrouping();
        builder.addBolt(new Declares("id", "value")).directGrouping();
        builder.addBolt(new Declares("id", "value")).partialKeyGrouping(id);
        builder.addBolt(new Declares("id", "value")).customGrouping(new ShuffleGrouping());
        StormTopology topology = builder.createRemoteTopology();

        List<Grouping> groupings = IntStream.rangeClosed(1, 9)
                .mapToObj(n -> common(topology, n).get_inputs().get(new GlobalStreamId("bolt" + (n - 1), "default")))
                .toList();
        assertThat(groupings)
                .extracting(grouping -> grouping.getSetField().getFieldName())
                .containsExactly(
                        "fields",
                        "fields",
                        "shuffle",
                        "local_or_shuffle",
                        "none",
                        "all",
                        "direct",
                        "custom_serialized",
                        "custom_serialized");
        assertThat(groupings.get(0).get_fields()).containsExactly("id");
        assertThat(groupings.get(1).get_fields()).isEmpty();
    }

    @Test
    void aBoltKeepsItsOwnSettingsAndTheDeclaredOnesEvenInsideAKeyedFairBolt() {
        builder.addBolt(new KeyedFairBolt(new Declares("id", "value"))).setNumTasks(4);
        assertThat(Components.conf(common(builder.createRemoteTopology(), 0)))
                .isEqualTo(Map.of("own", true, Config.TOPOLOGY_TASKS, 4));
    }

    @Test
    void aFunctionWithNoWayToGiveAResultIsRefused() {
        assertThatThrownBy(builder::createRemoteTopology).hasMessageContaining("no bolt");
        builder.addBolt(new Declares("result"));
        assertThatThrownBy(builder::createRemoteTopology).hasMessageContaining("two fields");
    }

    private static ComponentCommon common(StormTopology topology, int bolt) {
        return topology.get_bolts().get("bolt" + bolt).get_common();
    }

    private static final class Declares extends BaseBasicBolt {
        private final String[] fields;

        Declares(String... fields) {
            this.fields = fields;
        }

        @Override
        public void execute(Tuple input, BasicOutputCollector collector) {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields(fields));
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return Map.of("own", true);
        }
    }
}
