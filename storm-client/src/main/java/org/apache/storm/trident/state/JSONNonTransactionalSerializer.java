package org.apache.storm.trident.state;

import io.gale.trident.json.StoredJson;
import org.jspecify.annotations.Nullable;

/** Stores a value as JSON. A small Long comes back as an Integer, and a bean as a map. */
@SuppressWarnings("rawtypes") // Storm's signature
public class JSONNonTransactionalSerializer implements Serializer {
    private static final long serialVersionUID = 1L;

    @Override
    public byte[] serialize(Object obj) {
        return StoredJson.write(obj);
    }

    @Override
    public @Nullable Object deserialize(byte[] b) {
        return StoredJson.read(b);
    }
}
