package io.gale.examples.harness;

import static org.awaitility.Awaitility.await;

import io.gale.cluster.Folders;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Another project's server, in a process and a folder of its own. Both go when it is closed, or with this JVM. */
final class Server implements AutoCloseable {
    static final String HOST = "127.0.0.1";
    static final Path TEST_FOLDERS = TestCluster.HOME.resolve("examples/target/it");

    private final Path folder;
    private final Command command;

    /** Returns once the port takes connections. */
    Server(Path folder, String host, int port, List<String> words) {
        this.folder = folder;
        command = new Command(new ProcessBuilder(words).directory(folder.toFile()), folder.resolve("server"));
        Runtime.getRuntime().addShutdownHook(new Thread(command.process()::destroyForcibly));
        await().atMost(TestCluster.PATIENCE).until(() -> !command.process().isAlive() || takesConnections(host, port));
        if (!command.process().isAlive()) {
            throw new AssertionError("The server did not start: " + command.result());
        }
    }

    static Path newFolder(Path parent, String name) throws IOException {
        return Files.createTempDirectory(Files.createDirectories(parent), name);
    }

    @Override
    public void close() throws IOException {
        command.process().destroyForcibly();
        command.result();
        Folders.delete(folder);
    }

    private static boolean takesConnections(String host, int port) {
        try (Socket probe = new Socket(host, port)) {
            return probe.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }
}
