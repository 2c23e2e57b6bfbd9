package io.gale.nimbus;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.cluster.Records;
import io.gale.cluster.StateManifest;
import io.gale.cluster.StoredFile;
import io.gale.cluster.TopologyRecord;
import io.gale.generated.StaleStateException;
import io.gale.generated.StateOwner;
import io.gale.generated.StateWrite;
import io.gale.generated.StoredState;
import io.gale.generated.UnavailableException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.storm.thrift.TException;

/**
 * Stores the state of stateful bolts, on the caller's thread. Nimbus never looks into a segment.
 *
 * <p>Two checks keep out a worker that has been replaced and does not know it: the assignment must have the task in
 * that worker, and a write must build on the version that is stored.
 */
final class StateDesk {
    /** Well below the time for which a caller waits, so that repeated calls do not pile up behind a slow one. */
    private static final long PUBLISH_WAIT_SECS = 3;

    private final Leadership leadership;
    private final Inbox inbox;
    private final FileStore files;
    private final Replication replication;

    StateDesk(Leadership leadership, Inbox inbox, FileStore files, Replication replication) {
        this.leadership = leadership;
        this.inbox = inbox;
        this.files = files;
        this.replication = replication;
    }

    long recover(StateOwner owner) throws TException {
        return leadership.ask(leader -> {
            StateBook book = bookOf(leader, owner);
            book.callOff();
            return book.committedTxid();
        });
    }

    long begin(StateOwner owner) throws TException {
        return leadership.ask(leader -> {
            StateBook book = bookOf(leader, owner);
            book.requireManifest(files); // Without it the checkpoint could only fail, and it is better that it waits.
            return book.begin();
        });
    }

    boolean commit(StateOwner owner, long txid) throws IOException, TException {
        StateBook book = lock(owner);
        try {
            Map<String, StateManifest.Log> changed = leadership.ask(leader -> {
                requireCurrent(leader, owner, book);
                if (book.isOpen(txid) && book.staged().isEmpty()) {
                    book.commit();
                }
                return book.isOpen(txid) ? book.staged() : Map.of();
            });
            if (!changed.isEmpty()) {
                publish(owner, book, changed, OptionalLong.of(txid));
            }
            return leadership.ask(leader -> bookOf(leader, owner).committedTxid() == txid);
        } finally {
            book.publishing.unlock();
        }
    }

    StoredState read(StateOwner owner, String namespace) throws TException {
        StateManifest.Log log = leadership.ask(
                leader -> bookOf(leader, owner).requireManifest(files).logOf(namespace));
        return new StoredState(
                log.version(),
                log.segments().stream().map(StoredFile::toReference).toList());
    }

    void write(StateOwner owner, StateWrite write) throws IOException, TException {
        Inbox.Jar upload = inbox.finished(write.get_upload());
        List<StoredFile> segment = List.of(upload.file());
        files.pin(segment);
        try {
            files.link(upload.file(), upload.path());
            if (write.is_set_txid()) {
                stage(owner, write, upload.file());
            } else {
                writeAtOnce(owner, write, upload.file());
            }
        } finally {
            files.unpin(segment);
            inbox.discard(write.get_upload());
        }
    }

    private void stage(StateOwner owner, StateWrite write, StoredFile segment) throws TException {
        leadership.run(leader -> {
            StateBook book = bookOf(leader, owner);
            if (!book.isOpen(write.get_txid())) {
                throw new UnavailableException("The checkpoint " + write.get_txid() + " has been called off.");
            }
            book.stage(
                    write.get_namespace_id(),
                    applied(write, segment, book.requireManifest(files).logOf(write.get_namespace_id())));
        });
    }

    private void writeAtOnce(StateOwner owner, StateWrite write, StoredFile segment) throws IOException, TException {
        StateBook book = lock(owner);
        try {
            StateManifest.Log stored =
                    leadership.ask(leader -> book.requireManifest(files).logOf(write.get_namespace_id()));
            boolean repeated = stored.version() == write.get_version() + 1
                    && stored.newest().equals(segment);
            if (!repeated) {
                publish(
                        owner,
                        book,
                        Map.of(write.get_namespace_id(), applied(write, segment, stored)),
                        OptionalLong.empty());
            }
        } finally {
            book.publishing.unlock();
        }
    }

    /** Has every Nimbus take the new files, then stores the record, unless the checkpoint was called off meanwhile. */
    private void publish(StateOwner owner, StateBook book, Map<String, StateManifest.Log> changed, OptionalLong txid)
            throws IOException, TException {
        StateManifest next =
                leadership.ask(leader -> book.requireManifest(files)).with(changed);
        byte[] content = Records.write(next).getBytes(UTF_8);
        StoredFile file = StoredFile.of(content);
        List<StoredFile> fresh = Stream.concat(
                        changed.values().stream().map(StateManifest.Log::newest), Stream.of(file))
                .toList();
        files.pin(fresh);
        try {
            files.write(content);
            replication.spread(fresh);
            leadership.run(leader -> {
                requireCurrent(leader, owner, book);
                if (txid.isEmpty() || book.isOpen(txid.getAsLong())) {
                    book.publish(next, file, txid.isPresent());
                }
            });
        } finally {
            files.unpin(fresh);
        }
    }

    private StateBook lock(StateOwner owner) throws TException {
        StateBook book = leadership.ask(leader -> bookOf(leader, owner));
        try {
            if (!book.publishing.tryLock(PUBLISH_WAIT_SECS, TimeUnit.SECONDS)) {
                throw new UnavailableException("Nimbus is still replicating the topology's state.");
            }
            return book;
        } catch (InterruptedException e) {
            throw Leadership.interrupted();
        }
    }

    private static StateManifest.Log applied(StateWrite write, StoredFile segment, StateManifest.Log stored)
            throws StaleStateException {
        int kept = write.get_segments_kept();
        if (stored.version() != write.get_version()
                || kept < 0
                || kept > stored.segments().size()) {
            throw new StaleStateException("The state " + write.get_namespace_id() + " is at version " + stored.version()
                    + ", and this task has version " + write.get_version() + ". Another instance has written it.");
        }
        return stored.append(kept, segment);
    }

    private static void requireCurrent(Leader leader, StateOwner owner, StateBook book) throws UnavailableException {
        if (bookOf(leader, owner) != book) {
            throw new UnavailableException("Nimbus was elected anew meanwhile.");
        }
    }

    private static StateBook bookOf(Leader leader, StateOwner owner) throws UnavailableException {
        TopologyRecord topology = leader.ledger().byId().get(owner.get_topology_id());
        if (topology == null) {
            throw new UnavailableException(owner.get_topology_id() + " is not alive.");
        }
        boolean assigned = topology.assignment().workers().stream()
                .filter(worker -> worker.host().equals(owner.get_host()) && worker.port() == owner.get_port())
                .flatMap(worker -> worker.executors().stream())
                .anyMatch(tasks -> tasks.contains(owner.get_task()));
        if (!assigned) {
            throw new UnavailableException("The task " + owner.get_task() + " is no longer assigned to "
                    + owner.get_host() + ":" + owner.get_port() + ".");
        }
        return leader.states().of(topology);
    }
}
