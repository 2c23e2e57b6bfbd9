package org.apache.storm.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import io.gale.serialization.Kryos;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes values as a topology with these settings would. Not thread-safe. */
public class KryoValuesSerializer {
    private final Kryo kryo;
    private final Output buffer = new Output(2000, -1);

    public KryoValuesSerializer(Map<String, Object> conf) {
        kryo = Kryos.create(conf);
    }

    /** Appends the values, for {@link KryoValuesDeserializer#deserializeFrom}. */
    public void serializeInto(List<Object> values, Output out) {
        out.writeVarInt(values.size(), true);
        for (Object value : values) {
            kryo.writeClassAndObject(out, value);
        }
    }

    /** The values as bytes, for {@link KryoValuesDeserializer#deserialize}. */
    public byte[] serialize(List<Object> values) {
        buffer.reset();
        serializeInto(values, buffer);
        return buffer.toBytes();
    }

    /** One value as bytes, for {@link KryoValuesDeserializer#deserializeObject}. */
    public byte[] serializeObject(@Nullable Object value) {
        buffer.reset();
        kryo.writeClassAndObject(buffer, value);
        return buffer.toBytes();
    }
}
