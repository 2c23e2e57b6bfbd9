package org.apache.storm.trident.state.map;

import io.gale.task.ArrayKeys;
import io.gale.trident.state.CommitGuard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers what the current commit has written, so that it can be told from what an earlier try wrote. */
public class CachedBatchReadsMap<T> {
    /** The store behind it. */
    public IBackingMap<T> delegate;

    private final Map<Object, T> written = new HashMap<>();

    public CachedBatchReadsMap(IBackingMap<T> delegate) {
        this.delegate = delegate;
    }

    /** Forgets what was written. */
    public void reset() {
        written.clear();
    }

    /** One answer for each key, in order. */
    public List<RetVal<T>> multiGet(List<List<Object>> keys) {
        List<T> stored = delegate.multiGet(keys);
        List<RetVal<T>> answers = new ArrayList<>(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            boolean cached = !written.isEmpty() && written.containsKey(ArrayKeys.wrap(keys.get(i)));
            answers.add(new RetVal<>(cached ? written.get(ArrayKeys.wrap(keys.get(i))) : stored.get(i), cached));
        }
        return answers;
    }

    /** Stores the values, unless the commit has been taken over by another worker. */
    public void multiPut(List<List<Object>> keys, List<T> vals) {
        CommitGuard.checkCurrent();
        delegate.multiPut(keys, vals);
        for (int i = 0; i < keys.size(); i++) {
            written.put(ArrayKeys.wrap(keys.get(i)), vals.get(i));
        }
    }

    /** A value, and where it came from. */
    public static class RetVal<T> {
        /** Whether it was written since the last reset. */
        public boolean cached;

        /** The value. */
        public @Nullable T val;

        public RetVal(@Nullable T val, boolean cached) {
            this.val = val;
            this.cached = cached;
        }
    }
}
