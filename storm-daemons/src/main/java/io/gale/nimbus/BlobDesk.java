package io.gale.nimbus;

import static java.util.Objects.requireNonNullElse;

import io.gale.blob.AccessText;
import io.gale.blob.BlobKeys;
import io.gale.cluster.BlobRecord;
import io.gale.cluster.StoredFile;
import io.gale.cluster.TopologyRecord;
import io.gale.config.Settings;
import io.gale.generated.UnavailableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.storm.Config;
import org.apache.storm.generated.AccessControl;
import org.apache.storm.generated.AccessControlType;
import org.apache.storm.generated.KeyAlreadyExistsException;
import org.apache.storm.generated.ListBlobsResult;
import org.apache.storm.generated.ReadableBlobMeta;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes and describes blobs, on the caller's thread. As with a submit, the file is stored and replicated first, and
 * the record last. The jars that a submit depends on come by the same calls, and wait in the inbox for that submit.
 */
final class BlobDesk {
    private static final Logger LOG = LoggerFactory.getLogger(BlobDesk.class);
    private static final int KEYS_PER_PAGE = 1_000;

    /** Read, write and admin. */
    private static final int ALL_RIGHTS = 0b111;

    private final Leadership leadership;
    private final Inbox inbox;
    private final FileStore files;
    private final Replication replication;
    private final int defaultReplication;

    /** By the token of their upload. */
    private final Map<String, Purpose> purposes = new ConcurrentHashMap<>();

    /** The meta is null for an update. */
    private record Purpose(String key, @Nullable SettableBlobMeta meta) {}

    BlobDesk(Settings settings, Leadership leadership, Inbox inbox, FileStore files, Replication replication) {
        this.leadership = leadership;
        this.inbox = inbox;
        this.files = files;
        this.replication = replication;
        defaultReplication = settings.integer(Config.STORM_BLOBSTORE_REPLICATION_FACTOR);
    }

    String beginCreate(String key, @Nullable SettableBlobMeta meta) throws IOException, TException {
        if (BlobKeys.isDependency(key)) {
            return inbox.begin(key);
        }
        Optional<String> problem = BlobKeys.problem(key);
        if (problem.isPresent()) {
            throw new UnavailableException(problem.get());
        }
        leadership.run(leader -> requireFree(leader, key));
        SettableBlobMeta wanted = requireNonNullElse(meta, new SettableBlobMeta(List.of()));
        accessOf(wanted);
        warnIfRestricting(key, wanted);
        return begin(new Purpose(key, wanted));
    }

    String beginUpdate(String key) throws IOException, TException {
        get(key);
        return begin(new Purpose(key, null));
    }

    void finish(String token) throws IOException, TException {
        inbox.finish(token);
        Purpose purpose = purposes.remove(token);
        if (purpose == null) {
            return;
        }
        try {
            store(purpose, inbox.finished(token));
        } finally {
            inbox.discard(token);
        }
    }

    BlobRecord get(String key) throws TException {
        return leadership.ask(leader -> leader.blobs().get(key));
    }

    boolean exists(String key) throws TException {
        return leadership.ask(leader -> leader.blobs().find(key).isPresent());
    }

    ReadableBlobMeta meta(String key) throws TException {
        BlobRecord blob = get(key);
        SettableBlobMeta meta = new SettableBlobMeta(new ArrayList<>(AccessText.parse(blob.access())));
        meta.set_replication_factor(blob.replication());
        return new ReadableBlobMeta(meta, blob.version());
    }

    void setMeta(String key, SettableBlobMeta meta) throws TException {
        String access = accessOf(meta);
        change(
                key,
                blob -> new BlobRecord(
                        key, blob.version(), blob.file(), access, replicationOf(meta, blob.replication())));
        warnIfRestricting(key, meta);
    }

    void setReplication(String key, int copies) throws TException {
        if (copies < 1) {
            throw new UnavailableException("The replication factor must be 1 or more, not " + copies + ".");
        }
        change(key, blob -> new BlobRecord(key, blob.version(), blob.file(), blob.access(), copies));
    }

    /** Returns how many Nimbuses have a blob, once all that are up do. */
    int copies(String key) throws IOException, TException {
        StoredFile file = get(key).file();
        replication.require(file);
        return replication.spread(List.of(file));
    }

    /** The session is the last key that was given, so Nimbus keeps nothing for a listing. */
    ListBlobsResult list(@Nullable String session) throws TException {
        String after = requireNonNullElse(session, "");
        List<String> keys = leadership.ask(leader -> leader.blobs().keysAfter(after, KEYS_PER_PAGE));
        return new ListBlobsResult(keys, keys.isEmpty() ? after : keys.get(keys.size() - 1));
    }

    void delete(String key) throws TException {
        if (BlobKeys.isDependency(key)) {
            inbox.tokenOfBlob(key).ifPresent(inbox::discard);
            return;
        }
        leadership.run(leader -> {
            leader.blobs().get(key);
            for (TopologyRecord topology : leader.ledger().all()) {
                if (leader.definitionOf(topology)
                        .filter(found -> uses(found, key))
                        .isPresent()) {
                    throw new org.apache.storm.generated.IllegalStateException(
                            "The topology " + topology.name() + " uses the blob '" + key + "'. Kill it first.");
                }
            }
            leader.blobs().remove(key);
        });
    }

    /** Forgets what the uploads that have ended were for. */
    void expire() {
        purposes.keySet().removeIf(token -> !inbox.holds(token));
    }

    private String begin(Purpose purpose) throws IOException {
        String token = inbox.begin(null);
        purposes.put(token, purpose);
        return token;
    }

    private void store(Purpose purpose, Inbox.Jar upload) throws IOException, TException {
        List<StoredFile> content = List.of(upload.file());
        files.pin(content);
        try {
            files.link(upload.file(), upload.path());
            replication.spread(content);
            leadership.run(leader -> leader.blobs().store(recordOf(leader, purpose, upload.file())));
        } finally {
            files.unpin(content);
        }
    }

    private BlobRecord recordOf(Leader leader, Purpose purpose, StoredFile file) throws TException {
        String key = purpose.key();
        SettableBlobMeta meta = purpose.meta();
        long now = System.currentTimeMillis();
        if (meta != null) {
            requireFree(leader, key);
            return new BlobRecord(key, now, file, accessOf(meta), replicationOf(meta, defaultReplication));
        }
        BlobRecord old = leader.blobs().get(key);
        return new BlobRecord(key, Math.max(now, old.version() + 1), file, old.access(), old.replication());
    }

    private void change(String key, UnaryOperator<BlobRecord> change) throws TException {
        leadership.run(
                leader -> leader.blobs().store(change.apply(leader.blobs().get(key))));
    }

    private static void requireFree(Leader leader, String key) throws KeyAlreadyExistsException {
        if (leader.blobs().find(key).isPresent()) {
            throw new KeyAlreadyExistsException(
                    "The blob '" + key + "' exists already. Update it, or choose another key.");
        }
    }

    private static boolean uses(Definition definition, String key) {
        return new Settings(definition.conf())
                .map(Config.TOPOLOGY_BLOBSTORE_MAP)
                .containsKey(key);
    }

    private static String accessOf(SettableBlobMeta meta) throws UnavailableException {
        List<AccessControl> rules = requireNonNullElse(meta.get_acl(), List.of());
        if (rules.stream()
                .map(AccessControl::get_name)
                .anyMatch(name -> name != null && name.matches("(?s).*[:,].*"))) {
            throw new UnavailableException("The name in an access rule may hold neither ':' nor ','.");
        }
        return AccessText.format(rules);
    }

    /**
     * Rules are not refused, since by themselves they ask for nothing in Storm either. The setting that has it enforce
     * them, {@code storm.blobstore.acl.validation.enabled}, is.
     */
    private static void warnIfRestricting(String key, SettableBlobMeta meta) {
        List<AccessControl> rules = requireNonNullElse(meta.get_acl(), List.of());
        if (!rules.isEmpty() && rules.stream().noneMatch(BlobDesk::allowsAll)) {
            LOG.warn("The access rules of the blob '{}' are not enforced: whoever reaches Nimbus can use it.", key);
        }
    }

    private static boolean allowsAll(AccessControl rule) {
        return rule.get_type() == AccessControlType.OTHER && (rule.get_access() & ALL_RIGHTS) == ALL_RIGHTS;
    }

    private static int replicationOf(SettableBlobMeta meta, int otherwise) {
        return meta.get_replication_factor() > 0 ? meta.get_replication_factor() : otherwise;
    }
}
