package org.apache.storm.spout;

import java.nio.ByteBuffer;
import java.util.List;
import org.apache.storm.tuple.Fields;

/** Gives a message's bytes as one tuple with the one field {@code bytes}. */
public class RawMultiScheme implements MultiScheme {
    private static final long serialVersionUID = -4585073918383311223L;

    @Override
    public Iterable<List<Object>> deserialize(ByteBuffer message) {
        return List.of(new RawScheme().deserialize(message));
    }

    @Override
    public Fields getOutputFields() {
        return new Fields("bytes");
    }
}
