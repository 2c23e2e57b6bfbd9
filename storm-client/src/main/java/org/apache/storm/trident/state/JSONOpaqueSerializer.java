package org.apache.storm.trident.state;

import io.gale.trident.json.StoredJson;
import java.util.Arrays;
import java.util.List;

/** Stores the JSON list {@code [txid, current, previous]}. */
@SuppressWarnings("rawtypes") // Storm's signature
public class JSONOpaqueSerializer implements Serializer<OpaqueValue> {
    private static final long serialVersionUID = 1L;

    @Override
    public byte[] serialize(OpaqueValue obj) {
        return StoredJson.write(Arrays.asList(obj.getCurrTxid(), obj.getCurr(), obj.getPrev()));
    }

    @Override
    public OpaqueValue deserialize(byte[] b) {
        List<?> stored = StoredLists.read(b, "txid", "current", "previous");
        return new OpaqueValue<Object>(StoredLists.txid(stored), stored.get(1), stored.get(2));
    }
}
