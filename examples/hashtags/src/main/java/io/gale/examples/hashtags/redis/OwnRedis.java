package io.gale.examples.hashtags.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.UUID;

/** A redis-server from the PATH, on a free loopback port, with a password and no files. */
public final class OwnRedis implements AutoCloseable {
    private static final String SETTINGS = """
            bind 127.0.0.1
            port %s
            requirepass %s
            save ""
            dbfilename %s.rdb
            """;

    private final Process process;
    private final URI address;

    private OwnRedis(Process process, URI address) {
        this.process = process;
        this.address = address;
    }

    /** Returns once it serves. */
    public static OwnRedis start() throws IOException {
        int port = freePort();
        String password = UUID.randomUUID().toString();
        Process process = launch();
        // Not as arguments, which other users can see. The file's name keeps it from loading a dump.rdb that lies here.
        try (Writer settings = process.outputWriter(UTF_8)) {
            settings.write(SETTINGS.formatted(port, password, UUID.randomUUID()));
        }
        BufferedReader log = process.inputReader(UTF_8);
        String lastLine = "";
        for (String line = log.readLine(); line != null; line = log.readLine()) {
            if (line.contains("Ready to accept connections")) {
                return new OwnRedis(process, URI.create("redis://:" + password + "@127.0.0.1:" + port));
            }
            lastLine = line;
        }
        throw new IOException("redis-server did not start: " + lastLine);
    }

    private static Process launch() throws IOException {
        try {
            return new ProcessBuilder("redis-server", "-")
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new IOException(
                    "There is no redis-server on the PATH. Install it (apt install redis-server, or brew install redis), or name a running one with --redis.",
                    e);
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public URI address() {
        return address;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
