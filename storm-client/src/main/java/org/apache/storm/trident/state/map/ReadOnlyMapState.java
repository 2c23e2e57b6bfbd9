package org.apache.storm.trident.state.map;

import java.util.List;
import org.apache.storm.trident.state.State;

/** A state that is read by key. */
public interface ReadOnlyMapState<T> extends State {
    /** One value for each key, in order; null where there is none. */
    List<T> multiGet(List<List<Object>> keys);
}
