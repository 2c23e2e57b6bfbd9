package org.apache.storm.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import io.gale.serialization.Kryos;
import io.gale.serialization.ValueInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link KryoValuesSerializer} with the same settings wrote. Not thread-safe. */
public class KryoValuesDeserializer {
    private final Kryo kryo;

    public KryoValuesDeserializer(Map<String, Object> conf) {
        kryo = Kryos.create(conf);
    }

    /** Reads the next list of values. */
    public List<Object> deserializeFrom(Input input) {
        List<Object> values = new ArrayList<>();
        for (int left = input.readVarInt(true); left > 0; left--) {
            values.add(kryo.readClassAndObject(input));
        }
        return values;
    }

    /** Reads a list of values. */
    public List<Object> deserialize(byte[] bytes) {
        return deserializeFrom(new ValueInput(bytes));
    }

    /** Reads one value. */
    public @Nullable Object deserializeObject(byte[] bytes) {
        return kryo.readClassAndObject(new ValueInput(bytes));
    }
}
