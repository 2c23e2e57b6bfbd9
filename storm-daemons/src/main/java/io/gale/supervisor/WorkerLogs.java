package io.gale.supervisor;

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
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The workers' logs on this machine, in {@code workers-artifacts/TOPOLOGY-ID/PORT} as in Storm. */
final class WorkerLogs {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerLogs.class);

    static final String LOG_FILE = "worker.log";

    /** What the JVM itself prints. Each launch begins it anew. */
    static final String JVM_OUTPUT = "worker.log.jvm";

    static final long JVM_OUTPUT_BYTES = 100 << 20;

    private final Path root;
    private final Duration keep;

    WorkerLogs(Settings settings) {
        Installation installation = Installation.current();
        Path logs = settings.optionalText("storm.log.dir")
                .filter(unused -> System.getProperty("storm.log.dir", "").isEmpty())
                .map(installation.home()::resolve)
                .orElse(installation.logDir());
        root = logs.resolve(settings.text("storm.workers.artifacts.dir")).normalize();
        keep = Duration.ofMinutes(settings.integer("logviewer.cleanup.age.mins"));
    }

    /** Returns a worker's folder. An id that would lead anywhere else is refused. */
    Path folderOf(String topologyId, int port) throws IOException {
        if (TopologyNames.problem(topologyId.replaceFirst("-\\d+-\\d+$", "")).isPresent()) {
            throw new IOException("That is not the id of a topology.");
        }
        return root.resolve(topologyId).resolve(Integer.toString(port));
    }

    LogRequest.Answer read(LogRequest request) {
        try (FileChannel log =
                FileChannel.open(folderOf(request.topologyId(), request.port()).resolve(LOG_FILE))) {
            long size = log.size();
            long asked = request.offset();
            long offset = asked < 0 ? Math.max(0, size + asked) : asked > size ? 0 : asked;
            int length = Math.max(0, Math.min(request.length(), LogRequest.MAX_BYTES));
            ByteBuffer data = ByteBuffer.allocate((int) Math.min(length, size - offset));
            log.read(data, offset);
            return new LogRequest.Answer(request.id(), data.flip(), offset, size, "");
        } catch (NoSuchFileException notBegun) {
            return new LogRequest.Answer(request.id(), ByteBuffer.allocate(0), 0, 0, "");
        } catch (IOException | InvalidPathException e) {
            return new LogRequest.Answer(
                    request.id(), ByteBuffer.allocate(0), 0, 0, "Cannot read the log. " + e.getMessage());
        }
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
