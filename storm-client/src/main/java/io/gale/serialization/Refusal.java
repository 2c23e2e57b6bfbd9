package io.gale.serialization;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.Serializable;
import org.apache.storm.Config;

/** Stands in for a serializer where none would carry a value whole. It fails on use, so registering never does. */
final class Refusal extends Serializer<Object> {
    private final String message;

    Refusal(String typeName, String reason, String wayOut) {
        message = "Cannot send a " + typeName + " to another worker: " + reason + ". " + wayOut + ".";
    }

    static Refusal of(Class<?> type, String reason) {
        return new Refusal(
                type.getName(),
                reason,
                "Give it a serializer with Config.registerSerialization"
                        + (Serializable.class.isAssignableFrom(type)
                                ? ", or set " + Config.TOPOLOGY_FALL_BACK_ON_JAVA_SERIALIZATION + ": true"
                                : ""));
    }

    KryoException exception() {
        return new KryoException(message);
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {
        throw exception();
    }

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
        throw exception();
    }
}
