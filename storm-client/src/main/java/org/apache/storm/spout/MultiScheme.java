package org.apache.storm.spout;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Turns a message into the values of any number of tuples. */
public interface MultiScheme extends Serializable {
    /** The values of each of the message's tuples, or null to skip it. */
    @Nullable
    Iterable<List<Object>> deserialize(ByteBuffer message);

    /** The names of those values. */
    Fields getOutputFields();
}
