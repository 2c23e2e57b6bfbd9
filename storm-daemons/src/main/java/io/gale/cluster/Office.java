package io.gale.cluster;

import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The leader's access to the durable records, for one thread. Every write fails once a successor can have been
 * elected. A write that throws may have been made all the same: resign, and read again when elected.
 */
public interface Office {
    /** A kind of record. Blobs go by their keys, and the others by topology id. */
    enum Shelf {
        TOPOLOGIES,
        ERRORS,
        BLOBS,
        STATES
    }

    /** Returns every record on a shelf, by key. */
    Map<String, String> readAll(Shelf shelf) throws IOException;

    /** Returns them decoded, or names the first that cannot be. */
    default <R extends Record> Map<String, R> readAll(Shelf shelf, Class<R> type) throws IOException {
        Map<String, R> records = new HashMap<>();
        for (Map.Entry<String, String> stored : readAll(shelf).entrySet()) {
            String node = shelf.name().toLowerCase(Locale.ROOT) + "/" + stored.getKey();
            records.put(stored.getKey(), Records.read(stored.getValue(), type, "The record " + node + " in ZooKeeper"));
        }
        return records;
    }

    /** Makes or replaces a record of any size, atomically. */
    void put(Shelf shelf, String key, String record) throws IOException;

    /** Removes a record, if it is there. */
    void delete(Shelf shelf, String key) throws IOException;

    /** Gives up this office, and stands for election again. */
    void resign();
}
