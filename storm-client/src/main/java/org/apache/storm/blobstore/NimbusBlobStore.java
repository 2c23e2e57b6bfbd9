package org.apache.storm.blobstore;

import static java.util.Objects.requireNonNull;

import io.gale.blob.BlobDownload;
import io.gale.blob.BlobListing;
import io.gale.blob.BlobUpload;
import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.KeyAlreadyExistsException;
import org.apache.storm.generated.KeyNotFoundException;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.ReadableBlobMeta;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.jspecify.annotations.Nullable;

/** The blobs that Nimbus keeps. Thread-safe. A call that does not reach Nimbus is a {@link RuntimeException}. */
public class NimbusBlobStore extends ClientBlobStore {
    private volatile @Nullable NimbusClient client;

    private interface Call<T> {
        T make(Nimbus.Iface nimbus) throws TException;
    }

    @Override
    public void prepare(Map<String, Object> conf) {
        setClient(conf, NimbusClient.Builder.withConf(conf).build());
    }

    @Override
    protected AtomicOutputStream createBlobToExtend(String key, SettableBlobMeta meta)
            throws AuthorizationException, KeyAlreadyExistsException {
        return call(
                KeyAlreadyExistsException.class, nimbus -> new BlobUpload(nimbus, nimbus.beginCreateBlob(key, meta)));
    }

    @Override
    public AtomicOutputStream updateBlob(String key) throws AuthorizationException, KeyNotFoundException {
        return onBlob(nimbus -> new BlobUpload(nimbus, nimbus.beginUpdateBlob(key)));
    }

    @Override
    public ReadableBlobMeta getBlobMeta(String key) throws AuthorizationException, KeyNotFoundException {
        return onBlob(nimbus -> nimbus.getBlobMeta(key));
    }

    @Override
    public boolean isRemoteBlobExists(String blobKey) throws AuthorizationException {
        return call(AuthorizationException.class, nimbus -> nimbus.isRemoteBlobExists(blobKey));
    }

    @Override
    protected void setBlobMetaToExtend(String key, SettableBlobMeta meta)
            throws AuthorizationException, KeyNotFoundException {
        onBlob(nimbus -> {
            nimbus.setBlobMeta(key, meta);
            return true;
        });
    }

    @Override
    public void deleteBlob(String key) throws AuthorizationException, KeyNotFoundException {
        onBlob(nimbus -> {
            nimbus.deleteBlob(key);
            return true;
        });
    }

    @Override
    public InputStreamWithMeta getBlob(String key) throws AuthorizationException, KeyNotFoundException {
        return onBlob(nimbus -> new BlobDownload(nimbus, nimbus.beginBlobDownload(key)));
    }

    @Override
    public Iterator<String> listKeys() {
        return call(RuntimeException.class, BlobListing::keys).iterator();
    }

    @Override
    public int getBlobReplication(String key) throws AuthorizationException, KeyNotFoundException {
        return onBlob(nimbus -> nimbus.getBlobReplication(key));
    }

    @Override
    public int updateBlobReplication(String key, int replication) throws AuthorizationException, KeyNotFoundException {
        return onBlob(nimbus -> nimbus.updateBlobReplication(key, replication));
    }

    @Override
    public boolean setClient(Map<String, Object> conf, NimbusClient next) {
        close();
        client = next;
        return true;
    }

    @Override
    public void createStateInZookeeper(String key) {
        call(RuntimeException.class, nimbus -> {
            nimbus.createStateInZookeeper(key);
            return true;
        });
    }

    @Override
    public long getRemoteBlobstoreUpdateTime() throws IOException {
        long latest = -1;
        for (String key : call(IOException.class, BlobListing::keys)) {
            try {
                latest = Math.max(
                        latest, onBlob(nimbus -> nimbus.getBlobMeta(key)).get_version());
            } catch (KeyNotFoundException deletedMeanwhile) {
                // It is not one of the blobs, then.
            }
        }
        return latest;
    }

    @Override
    public void shutdown() {
        close();
    }

    @Override
    public void close() {
        NimbusClient open = client;
        client = null;
        if (open != null) {
            open.close();
        }
    }

    private <T> T onBlob(Call<T> call) throws KeyNotFoundException {
        return call(KeyNotFoundException.class, call);
    }

    /** The streams of this store lock the connection too. */
    private <T, E extends Exception> T call(Class<E> declared, Call<T> call) throws E {
        Nimbus.Iface nimbus = requireNonNull(client, "The blob store is closed, or was not prepared")
                .getClient();
        try {
            synchronized (nimbus) {
                return call.make(nimbus);
            }
        } catch (TException e) {
            if (declared.isInstance(e)) {
                throw declared.cast(e);
            }
            throw new RuntimeException(e.getMessage(), e);
        }
    }
}
