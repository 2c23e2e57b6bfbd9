package io.gale.metrics;

import io.gale.topology.Components;
import io.gale.topology.SystemBolts;
import io.gale.topology.TaskLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NullStruct;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.StreamInfo;
import org.apache.storm.task.IBolt;
import org.apache.storm.utils.Utils;

/** Adds the {@link SystemBolts} to a topology. Every worker does so for itself, with the same result. */
public final class SystemTopology {
    private SystemTopology() {}

    /** Returns the topology with those of the bolts that the layout has tasks for, or itself if it has none. */
    public static StormTopology of(StormTopology submitted, Map<String, Object> conf, TaskLayout layout) {
        List<String> consumers = SystemBolts.consumers(conf).keySet().stream()
                .filter(layout::has)
                .toList();
        boolean logsEvents = layout.has(SystemBolts.EVENT_LOGGER);
        if (consumers.isEmpty() && !logsEvents) {
            return submitted;
        }
        StormTopology topology = submitted.deepCopy();
        Map<String, ComponentCommon> sources = Components.of(topology);
        for (String id : consumers) {
            Grouping any = Grouping.shuffle(new NullStruct());
            topology.put_to_bolts(id, bolt(new ConsumerBolt(), sources, Bucket.STREAM, Bucket.FIELDS, any));
        }
        if (logsEvents) {
            Grouping byComponent = Grouping.fields(Events.FIELDS.subList(0, 1));
            topology.put_to_bolts(
                    SystemBolts.EVENT_LOGGER,
                    bolt(new EventLoggerBolt(), sources, Events.STREAM, Events.FIELDS, byComponent));
        }
        return topology;
    }

    /** Declares a stream on each of the sources, and returns a bolt that subscribes to them all. */
    private static Bolt bolt(
            IBolt bolt, Map<String, ComponentCommon> sources, String stream, List<String> fields, Grouping grouping) {
        Map<GlobalStreamId, Grouping> inputs = new HashMap<>();
        sources.forEach((id, source) -> {
            source.put_to_streams(stream, new StreamInfo(fields, false));
            inputs.put(new GlobalStreamId(id, stream), grouping);
        });
        return new Bolt(
                ComponentObject.serialized_java(Utils.javaSerialize(bolt)),
                new ComponentCommon(inputs, new HashMap<>()));
    }
}
