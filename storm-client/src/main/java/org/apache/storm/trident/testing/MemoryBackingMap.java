package org.apache.storm.trident.testing;

import io.gale.task.ArrayKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.trident.state.map.IBackingMap;

/** A store in the memory of one task. */
public class MemoryBackingMap<T> implements IBackingMap<T> {
    /** By {@link ArrayKeys#wrap wrapped} key. */
    private final Map<Object, T> entries;

    public MemoryBackingMap() {
        this(new HashMap<>());
    }

    MemoryBackingMap(Map<Object, T> entries) {
        this.entries = entries;
    }

    @Override
    public List<T> multiGet(List<List<Object>> keys) {
        List<T> values = new ArrayList<>(keys.size());
        keys.forEach(key -> values.add(entries.get(ArrayKeys.wrap(key))));
        return values;
    }

    @Override
    public void multiPut(List<List<Object>> keys, List<T> vals) {
        for (int i = 0; i < keys.size(); i++) {
            entries.put(ArrayKeys.wrap(keys.get(i)), vals.get(i));
        }
    }
}
