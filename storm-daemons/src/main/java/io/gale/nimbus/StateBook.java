package io.gale.nimbus;

import io.gale.cluster.Office;
import io.gale.cluster.Records;
import io.gale.cluster.StateManifest;
import io.gale.cluster.StateRecord;
import io.gale.cluster.StoredFile;
import io.gale.format.NewerFormatException;
import io.gale.generated.UnavailableException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One topology's stored state and open checkpoint, in one term of office. The leader's thread owns it.
 *
 * <p>What tasks hand in for a checkpoint is only in memory here, and one write makes all of it take effect. A new
 * leader knows nothing of it, and so calls that checkpoint off.
 */
final class StateBook {
    private static final Logger LOG = LoggerFactory.getLogger(StateBook.class);

    /** Txids are reserved in blocks, so that a checkpoint that changes nothing writes nothing. */
    private static final long TXIDS_PER_RESERVATION = 10_000;

    private static final long NONE = -1;

    /** Held by the caller's thread from reading the manifest until its successor is stored. */
    final Lock publishing = new ReentrantLock();

    private final Office office;
    private final String topologyId;
    private final Map<String, StateManifest.Log> staged = new HashMap<>();
    private StateRecord record;
    private @Nullable StateManifest manifest;

    /** Why the manifest is of no use, if a later release wrote it. */
    private @Nullable String laterManifest;

    private long committedTxid;
    private long lastTxid;
    private long openTxid = NONE;

    StateBook(Office office, String topologyId, StateRecord record) {
        this.office = office;
        this.topologyId = topologyId;
        this.record = record;
        committedTxid = record.committedTxid();
        lastTxid = record.reservedTxid();
    }

    /** Returns nothing while this Nimbus lacks its file, or cannot read it. */
    Optional<StateManifest> manifest(FileStore files) {
        StoredFile file = record.manifest();
        if (manifest == null && laterManifest == null) {
            try {
                manifest = file == null
                        ? StateManifest.EMPTY
                        : files.readRecord(file, StateManifest.class).orElse(null);
            } catch (NewerFormatException e) {
                laterManifest = e.getMessage();
                LOG.error(
                        "The state of {} cannot be used, and no file is removed meanwhile. {}",
                        topologyId,
                        laterManifest);
            }
        }
        return Optional.ofNullable(manifest);
    }

    /** Returns the manifest, or tells a task why there is none. */
    StateManifest requireManifest(FileStore files) throws UnavailableException {
        return manifest(files)
                .orElseThrow(() -> new UnavailableException(
                        laterManifest != null
                                ? laterManifest
                                : "No Nimbus that is up has the topology's latest state."
                                        + " Start the one that led last, or kill the topology to give up its state."));
    }

    /** Returns the files that it is made of, as far as they are known. */
    Stream<StoredFile> files(FileStore files) {
        Stream<StateManifest.Log> stored =
                manifest(files).stream().flatMap(known -> known.namespaces().values().stream());
        return Stream.concat(
                Stream.ofNullable(record.manifest()),
                Stream.concat(stored, staged.values().stream()).flatMap(log -> log.segments().stream()));
    }

    long committedTxid() {
        return committedTxid;
    }

    boolean isOpen(long txid) {
        return txid != NONE && txid == openTxid;
    }

    /** Opens the next checkpoint, in place of any that is open. */
    long begin() throws IOException {
        callOff();
        if (lastTxid == record.reservedTxid()) {
            store(new StateRecord(record.manifest(), record.committedTxid(), lastTxid + TXIDS_PER_RESERVATION));
        }
        openTxid = ++lastTxid;
        return openTxid;
    }

    void callOff() {
        openTxid = NONE;
        staged.clear();
    }

    void stage(String namespace, StateManifest.Log log) {
        staged.put(namespace, log);
    }

    Map<String, StateManifest.Log> staged() {
        return Map.copyOf(staged);
    }

    /** Ends the open checkpoint, whose writes have been published if it had any. */
    void commit() {
        committedTxid = openTxid;
        callOff();
    }

    /** Makes a manifest the one in force, as that of the open checkpoint or apart from checkpoints. */
    void publish(StateManifest next, StoredFile file, boolean ofCheckpoint) throws IOException {
        store(new StateRecord(file, ofCheckpoint ? openTxid : record.committedTxid(), record.reservedTxid()));
        manifest = next;
        if (ofCheckpoint) {
            commit();
        }
    }

    private void store(StateRecord next) throws IOException {
        office.put(Office.Shelf.STATES, topologyId, Records.write(next));
        record = next;
    }
}
