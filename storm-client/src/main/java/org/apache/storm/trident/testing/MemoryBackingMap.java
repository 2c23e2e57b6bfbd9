package org.apache.storm.trident.testing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.trident.state.map.IBackingMap;

/** A store in the memory of one task. */
public class MemoryBackingMap<T> implements IBackingMap<T> {
    private final Map<List<Object>, T> entries;

    public MemoryBackingMap() {
        this(new HashMap<>());
    }

    MemoryBackingMap(Map<List<Object>, T> entries) {
        this.entries = entries;
    }

    @Override
    public List<T> multiGet(List<List<Object>> keys) {
        List<T> values = new ArrayList<>(keys.size());
        keys.forEach(key -> values.add(entries.get(key)));
        return values;
    }

    @Override
    public void multiPut(List<List<Object>> keys, List<T> vals) {
        for (int i = 0; i < keys.size(); i++) {
            entries.put(keys.get(i), vals.get(i));
        }
    }
}
