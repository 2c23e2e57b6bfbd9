package org.apache.storm.state;

import java.io.Serializable;

/** Turns a state's keys or values into bytes and back. */
public interface Serializer<T> extends Serializable {
    /** Returns the bytes of an object. */
    byte[] serialize(T obj);

    /** Returns the object that {@link #serialize} made these bytes of. */
    T deserialize(byte[] b);
}
