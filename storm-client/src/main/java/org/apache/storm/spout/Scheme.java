package org.apache.storm.spout;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Turns a message into the values of one tuple. */
public interface Scheme extends Serializable {
    /** The message's values, or null to skip it. */
    @Nullable
    List<Object> deserialize(ByteBuffer message);

    /** The names of those values. */
    Fields getOutputFields();
}
