package org.apache.storm.blobstore;

import io.gale.blob.BlobKeys;
import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import org.apache.storm.daemon.Shutdownable;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.KeyAlreadyExistsException;
import org.apache.storm.generated.KeyNotFoundException;
import org.apache.storm.generated.ReadableBlobMeta;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;

/**
 * A program's access to the cluster's blobs.
 *
 * <pre>{@code
 * try (ClientBlobStore blobs = Utils.getClientBlobStore(conf);
 *         OutputStream out = blobs.createBlob("stop-words", new SettableBlobMeta(List.of()))) {
 *     Files.copy(file, out);
 * }
 * }</pre>
 *
 * <p>A key that no blob may have is an {@link IllegalArgumentException}.
 */
public abstract class ClientBlobStore implements Shutdownable, AutoCloseable {
    /** Runs the action against the store that storm.yaml leads to. */
    public static void withConfiguredClient(WithBlobstore withBlobstore) throws Exception {
        try (ClientBlobStore store = Utils.getClientBlobStore(Utils.readStormConfig())) {
            withBlobstore.run(store);
        }
    }

    /** Connects. Called once, before all else. */
    public abstract void prepare(Map<String, Object> conf);

    /** Begins a new blob. */
    public final AtomicOutputStream createBlob(String key, SettableBlobMeta meta)
            throws AuthorizationException, KeyAlreadyExistsException {
        BlobKeys.problem(key).ifPresent(problem -> {
            throw new IllegalArgumentException(problem);
        });
        return createBlobToExtend(key, meta);
    }

    /** Does the work of {@link #createBlob}, for a valid key. */
    protected abstract AtomicOutputStream createBlobToExtend(String key, SettableBlobMeta meta)
            throws AuthorizationException, KeyAlreadyExistsException;

    /** Begins a blob's next version. */
    public abstract AtomicOutputStream updateBlob(String key) throws AuthorizationException, KeyNotFoundException;

    /** Returns a blob's version, access rules and replication factor. */
    public abstract ReadableBlobMeta getBlobMeta(String key) throws AuthorizationException, KeyNotFoundException;

    /** Returns whether there is a blob with this key. */
    public abstract boolean isRemoteBlobExists(String blobKey) throws AuthorizationException;

    /** Replaces a blob's access rules, which are kept but not enforced. */
    public final void setBlobMeta(String key, SettableBlobMeta meta)
            throws AuthorizationException, KeyNotFoundException {
        setBlobMetaToExtend(key, meta);
    }

    /** Does the work of {@link #setBlobMeta}. */
    protected abstract void setBlobMetaToExtend(String key, SettableBlobMeta meta)
            throws AuthorizationException, KeyNotFoundException;

    /** Removes a blob. One that a topology uses is refused with a {@link RuntimeException}. */
    public abstract void deleteBlob(String key) throws AuthorizationException, KeyNotFoundException;

    /** Begins to read a blob. */
    public abstract InputStreamWithMeta getBlob(String key) throws AuthorizationException, KeyNotFoundException;

    /** Returns the keys of all blobs. */
    public abstract Iterator<String> listKeys();

    /** Returns how many copies of a blob there are. */
    public abstract int getBlobReplication(String key) throws AuthorizationException, KeyNotFoundException;

    /** Notes how many copies are wanted, and returns how many there are. Every Nimbus keeps one. */
    public abstract int updateBlobReplication(String key, int replication)
            throws AuthorizationException, KeyNotFoundException;

    /** Takes over a connection, in place of the one from {@link #prepare}. Returns whether it is used. */
    public abstract boolean setClient(Map<String, Object> conf, NimbusClient client);

    /** Asks for a blob to be replicated, which closing its upload has seen to already. */
    public abstract void createStateInZookeeper(String key);

    /** Returns when the latest of the blobs was written, in milliseconds since 1970, or -1 if there is none. */
    public abstract long getRemoteBlobstoreUpdateTime() throws IOException;

    @Override
    public abstract void close();

    /** Something to do with a store that is opened and closed for it. */
    public interface WithBlobstore {
        /** Makes the calls. */
        void run(ClientBlobStore blobStore) throws Exception;
    }
}
