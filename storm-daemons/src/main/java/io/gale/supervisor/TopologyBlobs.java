package io.gale.supervisor;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import io.gale.blob.BlobUse;
import io.gale.blob.BlobVersions;
import io.gale.cluster.BlobRecord;
import io.gale.cluster.BlobSource;
import io.gale.cluster.Draft;
import io.gale.cluster.Folders;
import io.gale.text.Json;
import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The blobs of one topology, in its folder on this machine. Thread-safe. */
final class TopologyBlobs {
    /** With a number, names the folder of each {@link LocalBlob}. */
    static final String FOLDER_PREFIX = "blob-";

    /** In the topology's folder: a link for each blob, under its local name. */
    private static final String LINKS = "blobs";

    private static final Logger LOG = LoggerFactory.getLogger(TopologyBlobs.class);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(10);

    private final Path folder;
    private final BlobSource source;

    // Guarded by this.
    private @Nullable List<LocalBlob> blobs;
    private final Map<BlobRecord, Long> failedAtNanos = new HashMap<>();

    /**
     * What came of looking for updates.
     *
     * @param problems why workers go on with an older version; said once for each version
     */
    record Update(boolean restartsWorkers, List<String> problems) {}

    TopologyBlobs(Path folder, BlobSource source) {
        this.folder = folder;
        this.source = source;
    }

    /** Returns the links that a worker of the topology in this folder is to have. */
    static List<Path> linksIn(Path folder) throws IOException {
        return Folders.list(folder.resolve(LINKS));
    }

    /**
     * Makes sure of every blob before a launch. One that is here is only checked, so that a worker can be relaunched
     * without Nimbus; {@link #update} sees to later versions.
     */
    synchronized void provide() throws IOException {
        for (LocalBlob blob : blobs()) {
            String key = blob.use().key();
            Optional<BlobRecord> here = blob.installed();
            BlobRecord wanted = here.isPresent()
                    ? here.get()
                    : source.findBlobs(List.of(key)).stream()
                            .findAny()
                            .orElseThrow(() -> new IOException("The blob '" + key + "' does not exist."));
            blob.install(wanted, source);
            // A local cluster's workers have no working directory, so there is a way through getCodeDir() too.
            Path resource =
                    folder.resolve(WorkerLaunch.RESOURCES).resolve(blob.use().localName());
            if (!Files.exists(resource, NOFOLLOW_LINKS)) {
                Files.createSymbolicLink(
                        resource, Path.of("..", LINKS, blob.use().localName()));
            }
        }
        noteVersions();
    }

    /** Installs the latest version of each blob that is here. */
    synchronized Update update() throws IOException {
        Map<String, LocalBlob> here = blobs().stream()
                .filter(blob -> blob.installed().isPresent())
                .collect(Collectors.toMap(blob -> blob.use().key(), Function.identity()));
        List<BlobRecord> latest = here.isEmpty() ? List.of() : source.findBlobs(List.copyOf(here.keySet()));
        failedAtNanos.keySet().retainAll(latest);
        boolean restart = false;
        List<String> problems = new ArrayList<>();
        for (BlobRecord record : latest) {
            LocalBlob blob = requireNonNull(here.get(record.key()));
            if (blob.installed().orElseThrow().version() == record.version() || hasJustFailed(record)) {
                continue;
            }
            try {
                blob.install(record, source);
                noteVersions();
                restart |= blob.use().workerRestart();
                LOG.info("The blob '{}' is now at version {}", record.key(), record.version());
            } catch (IOException | RuntimeException e) {
                if (failedAtNanos.put(record, System.nanoTime()) == null) {
                    problems.add("Workers keep the earlier version of '" + record.key() + "'. " + e.getMessage());
                }
            }
        }
        return new Update(restart, problems);
    }

    private boolean hasJustFailed(BlobRecord record) {
        Long failedAt = failedAtNanos.get(record);
        return failedAt != null && System.nanoTime() - failedAt < RETRY_AFTER.toNanos();
    }

    private List<LocalBlob> blobs() throws IOException {
        if (blobs == null) {
            List<LocalBlob> found = new ArrayList<>();
            for (BlobUse use :
                    BlobUse.listedIn(Json.parseObject(Files.readString(folder.resolve(WorkerLaunch.CONF_FILE))))) {
                Path link = Files.createDirectories(folder.resolve(LINKS)).resolve(use.localName());
                found.add(new LocalBlob(use, folder.resolve(FOLDER_PREFIX + found.size()), link));
            }
            blobs = found;
        }
        return blobs;
    }

    private void noteVersions() throws IOException {
        Map<String, Long> versions = blobs().stream()
                .flatMap(blob -> blob.installed().stream())
                .collect(Collectors.toMap(BlobRecord::key, BlobRecord::version));
        if (!versions.isEmpty()) {
            Draft.replace(BlobVersions.fileBeside(folder.resolve(WorkerLaunch.RESOURCES)), Json.write(versions));
        }
    }
}
