package io.gale.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.cluster.DaemonFolder;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A flag on each worker's command line that says whose it is. Workers are found again by it, so no pid file can be
 * torn, stale or missing.
 */
final class WorkerMark {
    private final String prefix;
    private final Pattern pattern;

    /** A worker's process. */
    record Found(ProcessHandle process, String topologyId, int port) {}

    /** The mark of the workers of the supervisor in this folder. */
    WorkerMark(Path supervisorFolder) {
        prefix = "-Dgale.worker=" + DaemonFolder.idOf("", supervisorFolder) + ":";
        pattern = Pattern.compile(Pattern.quote(" " + prefix) + "(\\d{1,5}):(\\S+)");
    }

    String flag(String topologyId, int port) {
        return prefix + port + ":" + URLEncoder.encode(topologyId, UTF_8);
    }

    /** Returns this user's running processes that bear the mark. */
    List<Found> findAll() {
        Optional<String> user = ProcessHandle.current().info().user();
        return ProcessHandle.allProcesses()
                .flatMap(process -> read(process).stream())
                .filter(found -> found.process().info().user().equals(user))
                // A child that a worker has forked looks like the worker for a moment.
                .filter(found -> found.process().parent().flatMap(this::read).isEmpty())
                .toList();
    }

    /** A process that has exited but not been reaped counts as alive, but has no command line. */
    boolean isRunning(ProcessHandle process) {
        return process.isAlive() && read(process).isPresent();
    }

    private Optional<Found> read(ProcessHandle process) {
        return process.info()
                .commandLine()
                .flatMap(line -> pattern.matcher(line).results().findFirst())
                .map(match ->
                        new Found(process, URLDecoder.decode(match.group(2), UTF_8), Integer.parseInt(match.group(1))));
    }
}
