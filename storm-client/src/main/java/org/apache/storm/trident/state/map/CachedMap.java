package org.apache.storm.trident.state.map;

import io.gale.trident.state.RecentMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Keeps the most recently used entries of a store in memory. Nobody else may write its keys. */
public class CachedMap<T> implements IBackingMap<T> {
    private final IBackingMap<T> delegate;
    private final Map<List<Object>, T> cache;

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
            T value = cache.get(key);
            if (value == null && !cache.containsKey(key)) {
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
            keys.forEach(cache::remove); // Only the store knows which of them it has.
            throw e;
        }
        remember(keys, values);
    }

    private void remember(List<List<Object>> keys, List<T> values) {
        for (int i = 0; i < keys.size(); i++) {
            cache.put(keys.get(i), values.get(i));
        }
    }
}
