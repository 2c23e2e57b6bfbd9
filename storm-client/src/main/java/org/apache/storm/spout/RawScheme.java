package org.apache.storm.spout;

import java.nio.ByteBuffer;
import java.util.List;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;

/** Gives a message's bytes as the one field {@code bytes}. */
public class RawScheme implements Scheme {
    private static final long serialVersionUID = -796937889916174292L;

    @Override
    public List<Object> deserialize(ByteBuffer message) {
        return new Values((Object) Utils.toByteArray(message));
    }

    @Override
    public Fields getOutputFields() {
        return new Fields("bytes");
    }
}
