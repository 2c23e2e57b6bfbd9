package org.apache.storm.trident.state.map;

import java.util.List;

/** A store of values by key. Wrap it in an {@link OpaqueMap} or its kin to make a state of it. */
public interface IBackingMap<T> {
    /** One value for each key, in order; null where there is none. */
    List<T> multiGet(List<List<Object>> keys);

    /** Stores one value for each key. It need not be atomic. */
    void multiPut(List<List<Object>> keys, List<T> vals);
}
