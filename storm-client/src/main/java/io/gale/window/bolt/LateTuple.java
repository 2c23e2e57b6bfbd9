package io.gale.window.bolt;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.gale.task.TupleSource;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.jspecify.annotations.Nullable;

/** A tuple as the value of a late stream: its values, fields and source, in no tree. It can cross workers. */
@DefaultSerializer(LateTuple.Codec.class)
public final class LateTuple extends TupleImpl {
    /** The one field of a late stream. */
    public static final String FIELD = "late_tuple";

    LateTuple(Tuple original) {
        this(
                new TupleSource(
                        original.getContext(),
                        original.getSourceComponent(),
                        original.getSourceTask(),
                        original.getSourceStreamId(),
                        original.getFields()),
                original.getValues().toArray());
    }

    private LateTuple(TupleSource source, @Nullable Object[] values) {
        super(source, values);
    }

    /** Declares the late stream that a windowed bolt's own settings name, if they name one. */
    public static void declareStream(IComponent bolt, OutputFieldsDeclarer declarer) {
        Map<String, Object> conf = bolt.getComponentConfiguration();
        if (conf != null && conf.get(Config.TOPOLOGY_BOLTS_LATE_TUPLE_STREAM) instanceof String stream) {
            declarer.declareStream(stream, new Fields(FIELD));
        }
    }

    /** On the other side, the tuple's context knows of its source alone. */
    public static final class Codec extends Serializer<LateTuple> {
        @Override
        public void write(Kryo kryo, Output output, LateTuple tuple) {
            output.writeString(tuple.getContext().getStormId());
            output.writeString(tuple.getSourceComponent());
            output.writeVarInt(tuple.getSourceTask(), false);
            output.writeString(tuple.getSourceStreamId());
            kryo.writeObject(output, tuple.getFields().toList().toArray(String[]::new));
            kryo.writeObject(output, tuple.getValues().toArray());
        }

        @Override
        public LateTuple read(Kryo kryo, Input input, Class<? extends LateTuple> type) {
            String topologyId = input.readString();
            String component = input.readString();
            int task = input.readVarInt(false);
            String stream = input.readString();
            Fields fields = new Fields(kryo.readObject(input, String[].class));
            GeneralTopologyContext context = new GeneralTopologyContext(
                    new StormTopology(Map.of(), Map.of(), Map.of()),
                    Map.of(Config.STORM_CLUSTER_MODE, "distributed"),
                    Map.of(task, component),
                    Map.of(component, List.of(task)),
                    Map.of(component, Map.of(stream, fields)),
                    topologyId);
            return new LateTuple(
                    new TupleSource(context, component, task, stream, fields), kryo.readObject(input, Object[].class));
        }
    }
}
