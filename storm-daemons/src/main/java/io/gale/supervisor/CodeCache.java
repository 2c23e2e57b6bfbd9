package io.gale.supervisor;

import io.gale.cluster.BlobSource;
import io.gale.cluster.Draft;
import io.gale.cluster.Folders;
import io.gale.cluster.StoredFile;
import io.gale.cluster.Submission;
import io.gale.cluster.Threads;
import io.gale.security.PrivateFiles;
import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A folder for each topology that runs here, with its jars, definition, resources and blobs. The supervisor's thread calls
 * this; the copying happens on others.
 */
final class CodeCache implements CodeSource, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CodeCache.class);

    private final Path root;
    private final BlobSource source;
    private final ExecutorService fetchers =
            Executors.newCachedThreadPool(task -> Threads.daemon("supervisor-fetch", task));

    /** By topology id. Each has been checked against its digests since this supervisor started. */
    private final Map<String, CompletableFuture<Code>> fetches = new HashMap<>();

    // By topology id.
    private final Map<String, TopologyBlobs> blobs = new ConcurrentHashMap<>();
    private final Set<String> updating = ConcurrentHashMap.newKeySet();

    record Code(Path folder, List<Path> jars) {}

    CodeCache(Path root, BlobSource source) throws IOException {
        this.root = PrivateFiles.createFolder(root);
        this.source = source;
    }

    @Override
    public CompletableFuture<Code> fetch(Submission submission) {
        return fetches.compute(
                submission.id(),
                (id, earlier) -> earlier != null && !earlier.isCompletedExceptionally()
                        ? earlier
                        : CompletableFuture.supplyAsync(() -> fill(submission), fetchers));
    }

    @Override
    public void distrust(String topologyId) {
        fetches.computeIfPresent(topologyId, (id, fetch) -> fetch.isDone() ? null : fetch);
    }

    /** Looks for later versions of a topology's blobs, unless it is doing so. The listener is called on another thread. */
    void updateBlobs(String topologyId, Consumer<TopologyBlobs.Update> listener) {
        if (!updating.add(topologyId)) {
            return;
        }
        TopologyBlobs own = blobsOf(topologyId);
        fetchers.execute(() -> {
            try {
                listener.accept(own.update());
            } catch (IOException | RuntimeException e) {
                // Nimbus is away, or the topology's settings are not here or are torn, which its next launch mends.
                LOG.debug("Cannot look for updates of the blobs of {}: {}", topologyId, e.toString());
            } finally {
                updating.remove(topologyId);
            }
        });
    }

    /** Removes the folders of all other topologies. */
    void retain(Set<String> topologyIds) {
        fetches.entrySet()
                .removeIf(fetch -> !topologyIds.contains(fetch.getKey())
                        && fetch.getValue().isDone());
        Set<Path> kept = Stream.concat(topologyIds.stream(), fetches.keySet().stream())
                .map(this::folderOf)
                .collect(Collectors.toSet());
        blobs.keySet().removeIf(id -> !kept.contains(folderOf(id)));
        try {
            for (Path folder : Folders.list(root)) {
                if (!kept.contains(folder)) {
                    Folders.delete(folder);
                }
            }
        } catch (IOException e) {
            LOG.warn("Cannot remove an old topology's files: {}", e.toString());
        }
    }

    @Override
    public void close() {
        fetchers.shutdownNow();
        try {
            fetchers.awaitTermination(5, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Not named after the topology, whose name may hold what a class path cannot. */
    private Path folderOf(String topologyId) {
        return root.resolve(Folders.nameFor(topologyId));
    }

    private TopologyBlobs blobsOf(String topologyId) {
        return blobs.computeIfAbsent(topologyId, id -> new TopologyBlobs(folderOf(id), source));
    }

    private Code fill(Submission submission) {
        try {
            Path folder = PrivateFiles.createFolder(folderOf(submission.id()));
            Draft.removeAllIn(folder);
            ensure(submission.topology(), folder.resolve(WorkerLaunch.TOPOLOGY_FILE));
            ensure(submission.conf(), folder.resolve(WorkerLaunch.CONF_FILE));
            List<Path> jars = new ArrayList<>();
            for (StoredFile jar : submission.jars()) {
                jars.add(ensure(
                        jar, folder.resolve(jars.isEmpty() ? "stormjar.jar" : "dependency-" + jars.size() + ".jar")));
            }
            Path resources = Files.createDirectories(folder.resolve(WorkerLaunch.RESOURCES));
            if (!jars.isEmpty()) {
                JarResources.unpack(jars.get(0), resources);
            }
            blobsOf(submission.id()).provide();
            return new Code(folder, jars);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path ensure(StoredFile file, Path target) throws IOException {
        if (!file.isAt(target)) {
            source.fetch(file, target);
        }
        return target;
    }
}
