package io.gale.task;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.jspecify.annotations.Nullable;

/** A tuple as a value in another: its values, fields and source, in no tree. It can cross workers. */
@DefaultSerializer(DetachedTuple.Codec.class)
public final class DetachedTuple extends TupleImpl {
    private DetachedTuple(TupleSource source, @Nullable Object[] values) {
        super(source, values);
    }

    public static DetachedTuple of(Tuple original) {
        if (original instanceof DetachedTuple detached) {
            return detached;
        }
        TupleSource source = new TupleSource(
                original.getContext(),
                original.getSourceComponent(),
                original.getSourceTask(),
                original.getSourceStreamId(),
                original.getFields());
        return new DetachedTuple(source, original.getValues().toArray());
    }

    /** On the other side, the tuple's context knows of its source alone. */
    public static final class Codec extends Serializer<DetachedTuple> {
        @Override
        public void write(Kryo kryo, Output output, DetachedTuple tuple) {
            output.writeString(tuple.getContext().getStormId());
            output.writeString(tuple.getSourceComponent());
            output.writeVarInt(tuple.getSourceTask(), false);
            output.writeString(tuple.getSourceStreamId());
            kryo.writeObject(output, tuple.getFields().toList().toArray(String[]::new));
            kryo.writeObject(output, tuple.getValues().toArray());
        }

        @Override
        public DetachedTuple read(Kryo kryo, Input input, Class<? extends DetachedTuple> type) {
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
            return new DetachedTuple(
                    new TupleSource(context, component, task, stream, fields), kryo.readObject(input, Object[].class));
        }
    }
}
