package io.gale.multilang;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a child and its process group when this JVM ends, however that happens.
 *
 * <p>No code of ours runs after a SIGKILL, and the supervisor may be gone too. So a shell waits on a pipe that only this
 * JVM holds open, and kills when the system closes it.
 */
final class Tether {
    private static final Logger LOG = LoggerFactory.getLogger(Tether.class);

    private static final Path SHELL = Path.of("/bin/sh");
    private static final String SCRIPT = "trap '' HUP INT TERM; read -r line; kill -s KILL -- -$1 $1";

    /** It execs its command, as the leader of a new process group. macOS lacks it. */
    private static final List<String> SETSID = Stream.of("/usr/bin/setsid", "/bin/setsid")
            .filter(file -> Files.isExecutable(Path.of(file)))
            .limit(1)
            .toList();

    /** Null on Windows. */
    private final @Nullable Process shell;

    Tether(long pid) throws IOException {
        List<String> command = List.of(SHELL.toString(), "-c", SCRIPT, "gale-tether", Long.toString(pid));
        shell = Files.isExecutable(SHELL)
                ? new ProcessBuilder(inOwnGroup(command))
                        .redirectOutput(Redirect.DISCARD)
                        .redirectError(Redirect.DISCARD)
                        .start()
                : null;
    }

    /** A process that is started so can be killed together with all that it has started, orphans included. */
    static List<String> inOwnGroup(List<String> command) {
        return Stream.concat(SETSID.stream(), command.stream()).toList();
    }

    /** Kills now. Call this as soon as the child has exited, before its pid can be another's. */
    void pull() {
        try {
            if (shell != null) {
                shell.getOutputStream().close();
            }
        } catch (IOException e) {
            LOG.debug("The tether's shell has already gone", e);
        }
    }
}
