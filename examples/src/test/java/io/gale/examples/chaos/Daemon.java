package io.gale.examples.chaos;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.gale.examples.chaos.Host.Role;
import io.gale.logging.LogbackProvider;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.zookeeper.server.quorum.QuorumPeerMain;
import org.jspecify.annotations.Nullable;

/** A host's daemon through all its lives. Thread-safe, since overlapping faults may hit the same one. */
final class Daemon {
    /** No performance data: its file is named for the pid, which another process namespace may have too. */
    static final List<String> SMALL_JVM = List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData");

    private static final int ANSWER_MILLIS = 1_000;

    private final Host host;
    private final Path home;
    private final Path folder;
    private final int zooKeeperPort;

    /** Null while it is meant to be down. */
    private @Nullable Process process;

    Daemon(Host host, Path home, Path folder, int zooKeeperPort) {
        this.host = host;
        this.home = home;
        this.folder = folder;
        this.zooKeeperPort = zooKeeperPort;
    }

    Host host() {
        return host;
    }

    Path folder() {
        return folder;
    }

    /** Launches it, unless it has been. */
    synchronized void start() {
        if (process != null) {
            return;
        }
        ProcessBuilder builder = new ProcessBuilder(command())
                .directory(folder.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(output().toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("STORM_"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("JAVA_TOOL_OPTIONS", String.join(" ", SMALL_JVM));
        builder.environment().put("STORM_CONF_DIR", folder.toString());
        builder.environment().put("STORM_LOG_DIR", folder.resolve("logs").toString());
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
            process = null;
        }
    }

    /** Returns its process, if it has one. */
    synchronized List<ProcessHandle> processes() {
        return process == null ? List.of() : List.of(process.toHandle());
    }

    /** Returns its last words, if it has ended without being killed. */
    synchronized Optional<String> exit() {
        return process == null || process.isAlive()
                ? Optional.empty()
                : Optional.of(host.name() + " exited with status " + process.exitValue() + ": " + printed());
    }

    boolean serves() {
        return host.role() == Role.ZOOKEEPER
                ? zooKeeperState().contains("Mode: ")
                : printed().contains(" is ready");
    }

    /** Returns whether this is the member that leads the ensemble. */
    boolean leadsEnsemble() {
        return zooKeeperState().contains("Mode: leader");
    }

    private List<String> command() {
        List<String> words = new ArrayList<>(host.entrance());
        if (host.role() != Role.ZOOKEEPER) {
            words.add(home.resolve("bin/storm").toString());
            words.add(host.role().name().toLowerCase(Locale.ROOT));
            return words;
        }
        Path lib = home.resolve("storm-daemons/target/lib");
        words.addAll(List.of(
                Shell.JAVA,
                "-Xmx64m",
                "-Dslf4j.provider=" + LogbackProvider.class.getName(),
                "-Dgale.log.console=WARN"));
        words.addAll(List.of("-cp", lib + "/api/*" + File.pathSeparator + lib + "/engine/*"));
        words.addAll(List.of(QuorumPeerMain.class.getName(), "./zoo.cfg"));
        return words;
    }

    private String zooKeeperState() {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(host.address(), zooKeeperPort), ANSWER_MILLIS);
            socket.setSoTimeout(ANSWER_MILLIS);
            socket.getOutputStream().write("srvr".getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), US_ASCII);
        } catch (IOException away) {
            return "";
        }
    }

    private Path output() {
        return folder.resolve("output.txt");
    }

    private String printed() {
        try {
            return Files.readString(output()).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
