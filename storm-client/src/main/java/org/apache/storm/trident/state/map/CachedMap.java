package org.apache.storm.trident.state.map;

import io.gale.task.ArrayKeys;
import io.gale.trident.state.RecentMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Keeps the most recently used entries of a store in memory. Nobody else may write its keys. */
public class CachedMap<T> implements IBackingMap<T> {
    private final IBackingMap<T> delegate;
    private final Map<Object, T> cache;

    public CachedMap(IBackingMap<T> delegate, int cacheSize) {
        this.delegate = delegate;
        cache = new RecentMap<>(cacheSize);
    }

    @Override
    public List<T> multiGet(List<List<Object>> keys) {
        List<T> values = new ArrayList<>(keys.size());
        List<List<Object>> missing = new ArrayList<>();
        int[] places = new int[keys.size()];
        for (List<Object> key : keys) {
            Object cachedAs = ArrayKeys.wrap(key);
            T value = cache.get(cachedAs);
            if (value == null && !cache.containsKey(cachedAs)) {
                places[missing.size()] = values.size();
                missing.add(key);
            }
            values.add(value);
        }
        if (!missing.isEmpty()) {
            List<T> fetched = delegate.multiGet(missing);
            remember(missing, fetched);
            for (int i = 0; i < missing.size(); i++) {
                values.set(places[i], fetched.get(i));
            }
        }
        return values;
    }

    @Override
    public void multiPut(List<List<Object>> keys, List<T> values) {
        try {
            delegate.multiPut(keys, values);
        } catch (RuntimeException e) {
            // Only the store knows which of them it has.
            keys.forEach(key -> cache.remove(ArrayKeys.wrap(key)));
            throw e;
        }
        remember(keys, values);
    }

    private void remember(List<List<Object>> keys, List<T> values) {
        for (int i = 0; i < keys.size(); i++) {
            cache.put(ArrayKeys.wrap(keys.get(i)), values.get(i));
        }
    }
}
