package org.apache.storm.utils;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map whose entries expire when it has been rotated once for each bucket since they were put. Not thread-safe. */
public class RotatingMap<K, V> {
    static final int DEFAULT_BUCKETS = 3;

    /** Newest first. A key is in at most one of them. */
    private final Deque<Map<K, V>> buckets = new ArrayDeque<>();

    private final @Nullable ExpiredCallback<K, V> callback;

    /** A map with two or more buckets. */
    public RotatingMap(int numBuckets, @Nullable ExpiredCallback<K, V> callback) {
        if (numBuckets < 2) {
            throw new IllegalArgumentException("A rotating map needs at least 2 buckets, not " + numBuckets);
        }
        for (int i = 0; i < numBuckets; i++) {
            buckets.add(new HashMap<>());
        }
        this.callback = callback;
    }

    /** A map with three buckets. */
    public RotatingMap(@Nullable ExpiredCallback<K, V> callback) {
        this(DEFAULT_BUCKETS, callback);
    }

    /** A map with no callback. */
    public RotatingMap(int numBuckets) {
        this(numBuckets, null);
    }

    /** Expires the oldest bucket, tells the callback of each entry in it, and returns it. */
    public Map<K, V> rotate() {
        Map<K, V> expired = buckets.removeLast();
        buckets.addFirst(new HashMap<>());
        if (callback != null) {
            expired.forEach(callback::expire);
        }
        return expired;
    }

    public boolean containsKey(K key) {
        return bucketOf(key) != null;
    }

    /** The value, or null. Reading does not put off its expiry. */
    public @Nullable V get(K key) {
        Map<K, V> bucket = bucketOf(key);
        return bucket == null ? null : bucket.get(key);
    }

    /** Stores the value and starts the key's life anew. */
    public void put(K key, V value) {
        remove(key);
        buckets.getFirst().put(key, value);
    }

    /** Removes the key without telling the callback, and returns its value or null. */
    public @Nullable V remove(K key) {
        Map<K, V> bucket = bucketOf(key);
        return bucket == null ? null : bucket.remove(key);
    }

    public int size() {
        return buckets.stream().mapToInt(Map::size).sum();
    }

    private @Nullable Map<K, V> bucketOf(K key) {
        for (Map<K, V> bucket : buckets) {
            if (bucket.containsKey(key)) {
                return bucket;
            }
        }
        return null;
    }

    /** Hears of entries that expire. */
    public interface ExpiredCallback<K, V> {
        /** Called from {@link RotatingMap#rotate}, when the entry is already gone. */
        void expire(K key, V value);
    }
}
