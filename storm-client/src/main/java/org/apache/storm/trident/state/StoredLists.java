package org.apache.storm.trident.state;

import io.gale.trident.json.StoredJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the JSON lists that start with a txid. */
final class StoredLists {
    private StoredLists() {}

    static List<?> read(byte[] bytes, String... members) {
        if (StoredJson.read(bytes) instanceof List<?> list
                && list.size() == members.length
                && (list.get(0) == null || list.get(0) instanceof Number)) {
            return list;
        }
        throw new IllegalArgumentException(
                "The state holds " + StoredJson.excerpt(bytes) + " where " + List.of(members)
                        + " should be. Open it as the kind of state that wrote it: opaque, transactional or non-transactional.");
    }

    static @Nullable Long txid(List<?> stored) {
        return stored.get(0) instanceof Number txid ? txid.longValue() : null;
    }
}
