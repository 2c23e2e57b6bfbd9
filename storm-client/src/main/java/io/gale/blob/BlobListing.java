package io.gale.blob;

import java.util.ArrayList;
import java.util.List;
import org.apache.storm.generated.ListBlobsResult;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.thrift.TException;

/** Reads the keys of all blobs. */
public final class BlobListing {
    private BlobListing() {}

    /** Returns them in order. */
    public static List<String> keys(Nimbus.Iface nimbus) throws TException {
        List<String> keys = new ArrayList<>();
        for (ListBlobsResult page = nimbus.listBlobs("");
                page.get_keys_size() > 0;
                page = nimbus.listBlobs(page.get_session())) {
            keys.addAll(page.get_keys());
        }
        return keys;
    }
}
