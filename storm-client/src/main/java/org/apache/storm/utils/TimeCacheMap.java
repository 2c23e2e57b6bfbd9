package org.apache.storm.utils;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A thread-safe map whose entries expire some time after they were put: at least the given seconds, and at most {@code
 * 1 / (buckets - 1)} of that later. It has a thread of its own, which {@link #cleanup} ends.
 */
public class TimeCacheMap<K, V> {
    private final RotatingMap<K, V> entries;
    private final Thread cleaner;

    /** A map with two or more buckets. The callback runs on the map's thread, with no lock held. */
    public TimeCacheMap(int expirationSecs, int numBuckets, @Nullable ExpiredCallback<K, V> callback) {
        entries = new RotatingMap<>(numBuckets);
        long periodMillis = Math.max(1, Time.secsToMillis(expirationSecs) / (numBuckets - 1));
        cleaner = new Thread(() -> expireEvery(periodMillis, callback), "time-cache-map");
        cleaner.setDaemon(true);
        cleaner.start();
    }

    /** A map with three buckets. */
    public TimeCacheMap(int expirationSecs, @Nullable ExpiredCallback<K, V> callback) {
        this(expirationSecs, RotatingMap.DEFAULT_BUCKETS, callback);
    }

    /** A map with three buckets and no callback. */
    public TimeCacheMap(int expirationSecs) {
        this(expirationSecs, RotatingMap.DEFAULT_BUCKETS);
    }

    /** A map with no callback. */
    public TimeCacheMap(int expirationSecs, int numBuckets) {
        this(expirationSecs, numBuckets, null);
    }

    public boolean containsKey(K key) {
        synchronized (entries) {
            return entries.containsKey(key);
        }
    }

    /** The value, or null. Reading does not put off its expiry. */
    public @Nullable V get(K key) {
        synchronized (entries) {
            return entries.get(key);
        }
    }

    /** Stores the value and starts the key's life anew. */
    public void put(K key, V value) {
        synchronized (entries) {
            entries.put(key, value);
        }
    }

    /** Removes the key without telling the callback, and returns its value or null. */
    public @Nullable Object remove(K key) {
        synchronized (entries) {
            return entries.remove(key);
        }
    }

    public int size() {
        synchronized (entries) {
            return entries.size();
        }
    }

    /** Stops expiring entries. */
    public void cleanup() {
        cleaner.interrupt();
    }

    private void expireEvery(long periodMillis, @Nullable ExpiredCallback<K, V> callback) {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                Time.sleep(periodMillis);
                Map<K, V> expired;
                synchronized (entries) {
                    expired = entries.rotate();
                }
                if (callback != null) {
                    expired.forEach(callback::expire);
                }
            }
        } catch (InterruptedException cleanedUp) {
            Thread.currentThread().interrupt();
        }
    }

    /** Hears of entries that expire. */
    public interface ExpiredCallback<K, V> {
        /** Called when the entry is already gone. */
        void expire(K key, V value);
    }
}
