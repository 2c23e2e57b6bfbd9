package io.gale.trident.progress;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.trident.json.StoredJson;
import io.gale.trident.row.BatchTags;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads and writes the JSON in nodes. Those that only Gale has are objects with a format. */
final class Documents {
    static final int FORMAT = 1;

    private Documents() {}

    static @Nullable Object parse(String path, byte[] content) {
        try {
            return StoredJson.read(content);
        } catch (IllegalArgumentException e) {
            throw new UnreadableProgressException(path, String.valueOf(e.getMessage()));
        }
    }

    /** Empty if there is no such node. */
    static Map<?, ?> object(ProgressStore store, String path) throws IOException {
        byte[] content = store.read(path);
        if (content == null) {
            return Map.of();
        }
        if (parse(path, content) instanceof Map<?, ?> object) {
            return object;
        }
        throw new UnreadableProgressException(path, StoredJson.excerpt(content) + " is not a JSON object");
    }

    /** Empty if there is no such node. */
    static Map<?, ?> own(ProgressStore store, String path) throws IOException {
        Map<?, ?> object = object(store, path);
        if (!object.isEmpty()) {
            requireFormat(path, object.get("format"));
        }
        return object;
    }

    static Change own(String path, Map<String, ?> members) {
        Map<String, Object> object = new TreeMap<>(members);
        object.put("format", FORMAT);
        return new Change(path, StoredJson.write(object), true);
    }

    static void requireFormat(String path, @Nullable Object format) {
        if (format instanceof Integer later && later > FORMAT) {
            throw new UnreadableProgressException(path, later);
        }
        if (!Integer.valueOf(FORMAT).equals(format)) {
            throw new UnreadableProgressException(path, "its format is " + format + ", not " + FORMAT);
        }
    }

    static long txid(String path, String text) {
        try {
            long txid = Long.parseLong(text.strip());
            if (txid >= 0 && txid < BatchTags.MAX_TXID) {
                return txid;
            }
            throw new UnreadableProgressException(path, "the txid " + txid + " is out of range");
        } catch (NumberFormatException e) {
            throw new UnreadableProgressException(path, StoredJson.excerpt(text.getBytes(UTF_8)) + " is not a txid");
        }
    }
}
