package io.gale.nimbus;

import io.gale.cluster.NimbusConnection;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.StoredFile;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps all stored files on every Nimbus, so that any of them can lead. Thread-safe. */
final class Replication {
    private static final Logger LOG = LoggerFactory.getLogger(Replication.class);

    /** The least speed that a living standby is expected to copy at. */
    private static final long BYTES_PER_SECOND = 2 << 20;

    private final Map<String, Object> conf;
    private final Peers peers;
    private final FileStore files;

    Replication(Map<String, Object> conf, Peers peers, FileStore files) {
        this.conf = conf;
        this.peers = peers;
        this.files = files;
    }

    /**
     * Returns once every standby that is up has the files, with the number of copies that there are.
     *
     * @throws IOException if one is up and cannot take them
     */
    int spread(List<StoredFile> submitted) throws IOException {
        long bytes = submitted.stream().mapToLong(StoredFile::size).sum();
        int copies = 1;
        for (NimbusInfo standby : peers.others()) {
            try (NimbusConnection connection = connect(standby)) {
                connection.replicate(submitted, Duration.ofSeconds(bytes / BYTES_PER_SECOND));
                copies++;
            } catch (NimbusConnection.RefusedException e) {
                LOG.error("The standby at {} cannot keep a copy. {}", standby.address(), e.getMessage());
                throw new IOException(
                        "The standby Nimbus at " + standby.address() + " cannot keep a copy. " + e.getMessage(), e);
            } catch (IOException e) {
                LOG.warn("A standby seems to be down, and will catch up when it is back. {}", e.getMessage());
            }
        }
        return copies;
    }

    /** Fetches a file from whichever other Nimbus has it. */
    void fetch(StoredFile file) throws IOException {
        IOException failure = new IOException("No other Nimbus is known");
        for (NimbusInfo peer : peers.others()) {
            try (NimbusConnection connection = connect(peer)) {
                files.copyFrom(connection, file);
                return;
            } catch (IOException e) {
                failure = e;
            }
        }
        throw failure;
    }

    /** Fetches what is missing here, as far as others have it. */
    void catchUp(List<StoredFile> needed) {
        for (StoredFile file : needed) {
            try {
                require(file);
            } catch (IOException e) {
                LOG.debug("Cannot fetch {}: {}", file, e.getMessage());
            }
        }
    }

    /** Makes sure of a file that a client has asked for. */
    void require(StoredFile file) throws IOException {
        try {
            if (!files.has(file)) {
                fetch(file);
            }
        } catch (IOException e) {
            throw new IOException("No Nimbus that is up has a whole copy. Start one that has, or upload it again", e);
        }
    }

    /** Returns the files that the leader needs, if it says. */
    Optional<List<StoredFile>> needsOf(NimbusInfo leader) {
        try (NimbusConnection connection = connect(leader)) {
            return Optional.of(connection.neededFiles());
        } catch (IOException e) {
            LOG.debug("Cannot ask the leader for its files: {}", e.getMessage());
            return Optional.empty();
        }
    }

    private NimbusConnection connect(NimbusInfo nimbus) throws IOException {
        return new NimbusConnection(conf, nimbus.host(), nimbus.port());
    }
}
