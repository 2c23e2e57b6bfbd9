package io.gale.supervisor;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import io.gale.boot.Installation;
import io.gale.cluster.Folders;
import io.gale.cluster.LogRequest;
import io.gale.config.Settings;
import io.gale.topology.TopologyNames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The workers' logs on this machine, in {@code workers-artifacts/TOPOLOGY-ID/PORT} as in Storm. */
final class WorkerLogs {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerLogs.class);

    static final String LOG_FILE = LogRequest.WORKER_LOG;

    /** What the JVM itself prints. Each launch begins it anew. */
    static final String JVM_OUTPUT = "worker.log.jvm";

    static final long JVM_OUTPUT_BYTES = 100 << 20;

    /** Logs alone: a heap dump in the same folder holds every secret. */
    private static final Pattern SERVED = Pattern.compile("[\\w-]+\\.log(\\.\\w+)?");

    private static final int MAX_FILES = 200;

    private final Path root;
    private final Duration keep;

    WorkerLogs(Settings settings) {
        Path logs = Installation.current().logDir(settings.optionalText("storm.log.dir"));
        root = logs.resolve(settings.text("storm.workers.artifacts.dir")).normalize();
        keep = Duration.ofMinutes(settings.integer("logviewer.cleanup.age.mins"));
    }

    Path root() {
        return root;
    }

    /** Returns a worker's folder. An id that would lead anywhere else is refused. */
    Path folderOf(String topologyId, int port) throws IOException {
        if (TopologyNames.problem(topologyId.replaceFirst("-\\d+-\\d+$", "")).isPresent()) {
            throw new IOException("That is not the id of a topology.");
        }
        return root.resolve(topologyId).resolve(Integer.toString(port));
    }

    /** Lists, reads or searches. */
    LogRequest.Answer answer(LogRequest request) {
        try {
            List<Path> files = filesOf(request.topologyId(), request.port());
            if (request.kind() == LogRequest.Kind.LIST) {
                return request.listed(files.stream().map(WorkerLogs::describe).toList());
            }
            String name = requireNonNullElse(request.file(), LOG_FILE);
            Optional<Path> file =
                    files.stream().filter(path -> nameOf(path).equals(name)).findAny();
            if (file.isEmpty()) {
                return name.equals(LOG_FILE) ? nothing(request) : request.refused("The worker has no such log.");
            }
            try (FileChannel log = FileChannel.open(file.get(), NOFOLLOW_LINKS)) {
                return request.kind() == LogRequest.Kind.SEARCH ? LogSearch.run(log, request) : read(log, request);
            }
        } catch (NoSuchFileException rolledOver) {
            return nothing(request);
        } catch (IOException | InvalidPathException e) {
            return request.refused("Cannot read the log. " + e.getMessage());
        }
    }

    /** A worker can write in its folder, so a link there may lead anywhere. */
    private List<Path> filesOf(String topologyId, int port) throws IOException {
        Path folder = folderOf(topologyId, port);
        if (!Files.isDirectory(root.resolve(topologyId), NOFOLLOW_LINKS)
                || !Files.isDirectory(folder, NOFOLLOW_LINKS)) {
            return List.of();
        }
        return Folders.list(folder).stream()
                .filter(file -> SERVED.matcher(nameOf(file)).matches() && Files.isRegularFile(file, NOFOLLOW_LINKS))
                .sorted()
                .limit(MAX_FILES)
                .toList();
    }

    private static LogRequest.Answer read(FileChannel log, LogRequest request) throws IOException {
        long size = log.size();
        long asked = request.offset();
        long offset = asked < 0 ? Math.max(0, size + asked) : asked > size ? 0 : asked;
        int length = Math.max(0, Math.min(request.length(), LogRequest.MAX_BYTES));
        ByteBuffer data = ByteBuffer.allocate((int) Math.min(length, size - offset));
        log.read(data, offset);
        return request.read(data.flip(), offset, size);
    }

    private static LogRequest.Answer nothing(LogRequest request) {
        return request.kind() == LogRequest.Kind.SEARCH
                ? request.found(List.of(), 0)
                : request.read(ByteBuffer.allocate(0), 0, 0);
    }

    private static LogRequest.File describe(Path file) {
        return new LogRequest.File(
                nameOf(file), file.toFile().length(), file.toFile().lastModified());
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** Empties a worker's JVM output if it is too long. Nothing can roll that over, but the worker only appends. */
    void trim(String topologyId, int port) {
        try {
            Path output = folderOf(topologyId, port).resolve(JVM_OUTPUT);
            if (output.toFile().length() > JVM_OUTPUT_BYTES) {
                Files.writeString(output, "What came before was too long, and has been removed.\n");
            }
        } catch (IOException e) {
            LOG.warn("Cannot shorten a worker's output: {}", e.toString());
        }
    }

    /** Removes the old logs of topologies that no longer run here. Storm may share the folder, and its logs stay. */
    void sweep(Set<String> running) {
        long cutoff = System.currentTimeMillis() - keep.toMillis();
        try {
            for (Path topology : Folders.list(root)) {
                if (Files.isDirectory(topology) && !running.contains(String.valueOf(topology.getFileName()))) {
                    sweep(topology, cutoff);
                }
            }
        } catch (IOException e) {
            LOG.warn("Cannot remove old logs: {}", e.toString());
        }
    }

    private static void sweep(Path topology, long cutoff) throws IOException {
        for (Path worker : Folders.list(topology)) {
            if (Files.exists(worker.resolve(JVM_OUTPUT))
                    && Folders.list(worker).stream()
                            .allMatch(file -> file.toFile().lastModified() < cutoff)) {
                Folders.delete(worker);
                if (Folders.list(topology).isEmpty()) {
                    Files.delete(topology);
                }
            }
        }
    }
}
