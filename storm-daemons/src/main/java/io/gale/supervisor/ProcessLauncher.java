package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.gale.cluster.Folders;
import io.gale.cluster.Records;
import io.gale.cluster.Threads;
import io.gale.config.Settings;
import io.gale.security.PrivateFiles;
import io.gale.worker.Wire;
import io.gale.worker.Worker;
import io.gale.worker.WorkerLaunch;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs each worker in a JVM of its own, and learns at once when one exits. */
final class ProcessLauncher implements WorkerLauncher, Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(ProcessLauncher.class);

    /** An adopted worker is not this process's child, so its exit has to be looked for. */
    private static final long ADOPTED_POLL_MILLIS = 100;

    private static final int OUTPUT_TAIL_BYTES = 2_000;

    /** The system dates a process's start from its boot time, which it gives only roughly. */
    private static final Duration START_TIME_SLACK = Duration.ofSeconds(2);

    private final Settings settings;
    private final Path folder;
    private final InetAddress bindTo;
    private final WorkerMark mark;
    private final WorkerLogs logs;

    // Guarded by this, so that a worker is known before its hello is looked at.
    private final Map<Long, WorkerProcess> byPid = new HashMap<>();
    private @Nullable Listener listener;
    private @Nullable WorkerSocket socket;

    private volatile boolean closed;

    private interface Exit {
        /** Returns the cause, as {@link Listener#ended} takes it. */
        @Nullable
        String await() throws InterruptedException;
    }

    ProcessLauncher(Settings settings, Path folder, InetAddress bindTo) {
        this.settings = settings;
        this.folder = folder;
        this.bindTo = bindTo;
        mark = new WorkerMark(folder);
        logs = new WorkerLogs(settings);
    }

    @Override
    public synchronized List<Handle> open(Listener events) throws IOException {
        listener = events;
        socket = new WorkerSocket(folder, wire -> greet(wire, events));
        List<Handle> adopted = new ArrayList<>();
        for (WorkerMark.Found found : mark.findAll()) {
            adopted.add(watch(found, () -> awaitAdopted(found.process())));
        }
        return adopted;
    }

    @Override
    public boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(bindTo, port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public boolean hasRoom(long bytes) {
        return Folders.canTake(folder, bytes) && Folders.canTake(logs.root(), 0);
    }

    @Override
    public synchronized Handle launch(Request request) throws IOException {
        WorkerLaunch launch = request.launch();
        Path logFolder = PrivateFiles.createFolder(logs.folderOf(launch.topologyId(), launch.port()));
        Path home = furnish(launch, logFolder);
        Path launchFile = Files.writeString(SupervisorFolder.launchFile(folder, launch.port()), Records.write(launch));
        Path output = Files.write(logFolder.resolve(WorkerLogs.JVM_OUTPUT), new byte[0]);

        WorkerCommand command = new WorkerCommand(request, settings);
        List<String> words = new ArrayList<>(detachment());
        words.addAll(command.words(mark.flag(launch.topologyId(), launch.port()), home, logFolder, launchFile));
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(home.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(Redirect.appendTo(output.toFile()))
                .redirectErrorStream(true);
        builder.environment().putAll(command.environment(home));
        Process process = builder.start();
        LOG.info(
                "Launched a worker of {} on port {}, as process {}", launch.topologyId(), launch.port(), process.pid());
        WorkerMark.Found found = new WorkerMark.Found(process.toHandle(), launch.topologyId(), launch.port());
        return watch(found, () -> causeOf(process.waitFor(), output));
    }

    /** Workers run on. */
    @Override
    public synchronized void close() throws IOException {
        closed = true;
        if (socket != null) {
            socket.close();
        }
    }

    /** Makes a worker's working directory anew. */
    private Path furnish(WorkerLaunch launch, Path logFolder) throws IOException {
        Path home = SupervisorFolder.workerFolder(folder, launch.port());
        endSubprocesses(launch.port());
        Folders.delete(home);
        Files.createDirectories(home.resolve("tmp"));
        Files.createDirectories(Path.of(launch.pidFolder()));
        Files.createSymbolicLink(home.resolve("artifacts"), logFolder);
        Files.createSymbolicLink(
                home.resolve(WorkerLaunch.RESOURCES), Path.of(launch.codeFolder(), WorkerLaunch.RESOURCES));
        for (Path blob : TopologyBlobs.linksIn(Path.of(launch.codeFolder()))) {
            Files.createSymbolicLink(home.resolve(blob.getFileName()), blob);
        }
        return home;
    }

    /** Keeps the signals of the supervisor's terminal and process group from a worker. Both commands exec it. */
    private static List<String> detachment() {
        return Stream.of("/usr/bin/setsid", "/bin/setsid")
                .filter(setsid -> Files.isExecutable(Path.of(setsid)))
                .findFirst()
                .map(List::of)
                .orElse(List.of("/bin/sh", "-c", "trap '' HUP INT; exec \"$@\"", "sh"));
    }

    private WorkerProcess watch(WorkerMark.Found found, Exit exit) {
        WorkerProcess worker = new WorkerProcess(found.process(), found.topologyId(), found.port());
        Listener events = requireNonNull(listener);
        byPid.put(found.process().pid(), worker);
        Threads.start("worker-" + found.port() + "-exit", () -> {
            try {
                String cause = exit.await();
                if (!closed) {
                    worker.awaitLastWords();
                    forget(found);
                    events.ended(worker, cause);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        return worker;
    }

    private synchronized void forget(WorkerMark.Found found) {
        byPid.remove(found.process().pid());
        try {
            endSubprocesses(found.port());
            Folders.delete(SupervisorFolder.workerFolder(folder, found.port()));
        } catch (IOException e) {
            LOG.warn("Cannot clear up after the worker on port {}: {}", found.port(), e.toString());
        }
    }

    private synchronized @Nullable WorkerProcess withPid(long pid) {
        return byPid.get(pid);
    }

    private void greet(Wire wire, Listener events) throws IOException {
        Wire.Hello hello = wire.read(Wire.Hello.class);
        WorkerProcess worker = hello == null ? null : withPid(hello.pid());
        if (hello == null || worker == null) {
            return;
        }
        if (hello.directive() != null) {
            events.recalled(hello.directive());
        }
        worker.converse(wire, events);
    }

    private String awaitAdopted(ProcessHandle process) throws InterruptedException {
        while (!closed && mark.isRunning(process)) {
            Thread.sleep(ADOPTED_POLL_MILLIS);
        }
        // Its command line goes a moment before its sockets do.
        Thread.sleep(ADOPTED_POLL_MILLIS);
        return "The worker exited.";
    }

    /** Shell components note their pids. A process that started after its note is another, with a reused pid. */
    private void endSubprocesses(int port) throws IOException {
        for (Path note : Folders.list(SupervisorFolder.pidFolder(folder, port))) {
            String name = String.valueOf(note.getFileName());
            Instant latestStart = Files.getLastModifiedTime(note).toInstant().plus(START_TIME_SLACK);
            if (name.matches("\\d{1,9}")) {
                ProcessHandle.of(Long.parseLong(name))
                        .filter(process -> process.info()
                                .startInstant()
                                .filter(latestStart::isAfter)
                                .isPresent())
                        .ifPresent(WorkerProcess::killWithDescendants);
            }
        }
    }

    private static @Nullable String causeOf(int status, Path output) {
        if (status == Worker.Ending.FAILED.exitStatus()) {
            return null;
        }
        if (status == Worker.Ending.EVICTED.exitStatus()) {
            return "The worker's peers no longer count it in.";
        }
        String how = status > 128 ? "was ended by signal " + (status - 128) : "exited with status " + status;
        return ("The worker " + how + ". " + tail(output)).strip();
    }

    private static String tail(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            long skipped = Math.max(0, Files.size(file) - OUTPUT_TAIL_BYTES);
            in.skipNBytes(skipped);
            String tail = new String(in.readNBytes(OUTPUT_TAIL_BYTES), UTF_8);
            // A cause's first line is shown alone, and the end of a line that was cut says nothing.
            return skipped == 0 ? tail : tail.substring(Math.max(0, tail.indexOf('\n')));
        } catch (IOException e) {
            return "";
        }
    }
}
