package io.gale.serialization;

import java.util.Collections;
import java.util.Map;
import org.apache.storm.serialization.KryoValuesDeserializer;
import org.apache.storm.serialization.KryoValuesSerializer;

/** Sends values from one Kryo to another, as between two workers. */
final class Wire {
    private final KryoValuesSerializer sender;
    private final KryoValuesDeserializer receiver;

    Wire(Map<String, Object> conf) {
        sender = new KryoValuesSerializer(conf);
        receiver = new KryoValuesDeserializer(conf);
    }

    @SuppressWarnings("unchecked") // a value of another type fails the test
    <T> T send(T value) {
        return (T) receiver.deserialize(sender.serialize(Collections.singletonList(value)))
                .get(0);
    }
}
