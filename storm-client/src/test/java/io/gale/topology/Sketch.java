package io.gale.topology;

import io.gale.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.SpoutSpec;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.StreamInfo;

/** Builds a topology's structure alone, with none of TopologyBuilder's checks. Calls apply to the latest component. */
public final class Sketch {
    private final StormTopology topology = new StormTopology(new HashMap<>(), new HashMap<>(), new HashMap<>());
    private ComponentCommon latest;

    public Sketch spout(String id) {
        latest = new ComponentCommon(new HashMap<>(), new HashMap<>());
        topology.put_to_spouts(id, new SpoutSpec(ComponentObject.serialized_java(new byte[] {1}), latest));
        return stream("default", "word");
    }

    public Sketch bolt(String id) {
        latest = new ComponentCommon(new HashMap<>(), new HashMap<>());
        topology.put_to_bolts(id, new Bolt(ComponentObject.serialized_java(new byte[] {2}), latest));
        return this;
    }

    public Sketch hint(int executors) {
        latest.set_parallelism_hint(executors);
        return this;
    }

    public Sketch conf(Map<String, ?> conf) {
        latest.set_json_conf(Json.write(conf));
        return this;
    }

    public Sketch stream(String id, String... fields) {
        latest.put_to_streams(id, new StreamInfo(List.of(fields), false));
        return this;
    }

    public Sketch input(String component, String stream, String... fields) {
        latest.put_to_inputs(new GlobalStreamId(component, stream), Grouping.fields(List.of(fields)));
        return this;
    }

    public StormTopology build() {
        return topology;
    }
}
