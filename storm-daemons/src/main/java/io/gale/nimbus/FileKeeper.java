package io.gale.nimbus;

import io.gale.cluster.NimbusInfo;
import io.gale.cluster.StoredFile;
import io.gale.generated.UnavailableException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.storm.thrift.TException;

/** Keeps this Nimbus's files those that the cluster needs: whole, all there, and no others. */
final class FileKeeper {
    /** A standby's list of needs is a moment old, and it may have been given a file since. */
    private static final Duration STANDBY_GRACE = Duration.ofMinutes(1);

    private final Leadership leadership;
    private final FileStore files;
    private final Replication replication;
    private final Downloads downloads;

    /** While a state's manifest is missing, nobody can tell which files that state needs. */
    private record Needs(List<StoredFile> files, boolean complete) {}

    FileKeeper(Leadership leadership, FileStore files, Replication replication, Downloads downloads) {
        this.leadership = leadership;
        this.files = files;
        this.replication = replication;
        this.downloads = downloads;
    }

    /** One round for the leader. */
    void lead() throws TException {
        // On the leader's thread, a new file is either pinned or in a record.
        mend(leadership.ask(leader -> {
            Needs needs = needsOf(leader);
            if (needs.complete()) {
                files.sweep(needs.files(), Duration.ZERO);
            }
            return needs.files();
        }));
    }

    /** One round for a standby. */
    void follow(NimbusInfo leader) {
        replication.needsOf(leader).ifPresent(needed -> {
            files.sweep(needed, STANDBY_GRACE);
            mend(needed);
        });
    }

    /** Returns all that a standby is to keep. */
    List<StoredFile> needed() throws TException {
        return leadership.ask(leader -> {
            Needs needs = needsOf(leader);
            if (!needs.complete()) {
                throw new UnavailableException("This Nimbus lacks the manifest of a topology's state.");
            }
            return Stream.concat(needs.files().stream(), files.pinned().stream())
                    .toList();
        });
    }

    private void mend(List<StoredFile> needed) {
        replication.catchUp(needed);
        needed.forEach(files::inspectIfDue);
    }

    private Needs needsOf(Leader leader) {
        Collection<StateBook> books = leader.states().all();
        boolean complete = books.stream().allMatch(book -> book.manifest(files).isPresent());
        List<StoredFile> needed = Stream.of(
                        leader.ledger().all().stream().flatMap(topology -> topology.submission().files().stream()),
                        leader.blobs().files(),
                        books.stream().flatMap(book -> book.files(files)),
                        downloads.filesInUse())
                .flatMap(Function.identity())
                .distinct()
                .toList();
        return new Needs(needed, complete);
    }
}
