package io.gale.state;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.gale.serialization.FamilyKryo;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.tuple.Values;

/** Writes a tuple into a state: its values and its source. It comes back in no tree. */
public final class TupleCodec extends Serializer<TupleImpl> {
    /** Storm's own form of a tuple begins with its length. */
    private static final int MARK = -1;

    private final GeneralTopologyContext context;

    public TupleCodec(GeneralTopologyContext context) {
        this.context = context;
    }

    /** Makes this a Kryo's way with tuples. The engine's own are not stored by their names, which tasks cannot load. */
    public void installIn(Kryo kryo) {
        kryo.addDefaultSerializer(TupleImpl.class, this);
        if (kryo instanceof FamilyKryo own) {
            own.writeSubclassesAs(TupleImpl.class);
        }
    }

    @Override
    public void write(Kryo kryo, Output output, TupleImpl tuple) {
        output.writeInt(MARK);
        output.writeString(tuple.getSourceComponent());
        output.writeVarInt(tuple.getSourceTask(), false);
        output.writeString(tuple.getSourceStreamId());
        kryo.writeObject(output, tuple.getValues().toArray());
    }

    @Override
    public TupleImpl read(Kryo kryo, Input input, Class<? extends TupleImpl> type) {
        if (input.readInt() != MARK) {
            throw new KryoException("The state holds a Tuple that Apache Storm wrote, which Gale cannot read."
                    + " Begin with an empty state, or store the tuple's values instead.");
        }
        String component = input.readString();
        int task = input.readVarInt(false);
        String stream = input.readString();
        return new TupleImpl(context, new Values(kryo.readObject(input, Object[].class)), component, task, stream);
    }
}
