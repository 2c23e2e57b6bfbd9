package org.apache.storm.trident.state.map;

import java.util.List;
import org.apache.storm.trident.state.State;

/** A state whose keys can be removed. */
public interface RemovableMapState<T> extends State {
    /** Removes the keys. */
    void multiRemove(List<List<Object>> keys);
}
