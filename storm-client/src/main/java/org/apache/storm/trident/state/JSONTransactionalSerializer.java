package org.apache.storm.trident.state;

import io.gale.trident.json.StoredJson;
import java.util.Arrays;
import java.util.List;

/** Stores the JSON list {@code [txid, value]}. */
@SuppressWarnings("rawtypes") // Storm's signature
public class JSONTransactionalSerializer implements Serializer<TransactionalValue> {
    private static final long serialVersionUID = 1L;

    @Override
    public byte[] serialize(TransactionalValue obj) {
        return StoredJson.write(Arrays.asList(obj.getTxid(), obj.getVal()));
    }

    @Override
    public TransactionalValue deserialize(byte[] b) {
        List<?> stored = StoredLists.read(b, "txid", "value");
        return new TransactionalValue<>(StoredLists.txid(stored), stored.get(1));
    }
}
