package org.apache.storm.trident.state;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Turns a state's values into bytes and back. */
public interface Serializer<T> extends Serializable {
    /** The bytes to store. */
    byte[] serialize(T obj);

    /** The value of stored bytes. */
    @Nullable
    T deserialize(byte[] b);
}
