package io.gale.examples.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import redis.clients.jedis.Jedis;

/**
 * A real Redis on a free loopback port, which stores nothing on disk:
 *
 * <pre>{@code
 * @AutoClose
 * static RedisServer redis;
 *
 * @BeforeAll
 * static void start() throws IOException {
 *     redis = RedisServer.start();
 * }
 * }</pre>
 */
public final class RedisServer implements AutoCloseable {
    private final String host;
    private final int port;
    private final Server server;
    private final Jedis client;

    private RedisServer(Path program, String host, Path parent) throws IOException {
        this.host = host;
        port = Ports.free();
        server = new Server(
                Server.newFolder(parent, "redis-"),
                host,
                port,
                List.of(
                        program.toString(),
                        "--bind",
                        host(),
                        "--port",
                        Integer.toString(port),
                        "--save",
                        "",
                        "--protected-mode",
                        "no"));
        client = new Jedis(host(), port, (int) TestCluster.PATIENCE.toMillis());
    }

    /** Starts one, if {@link Programs#require} finds {@code redis-server}. */
    public static RedisServer start() throws IOException {
        return start(Server.HOST, Server.TEST_FOLDERS);
    }

    /** Starts one on an address of a private network namespace, with its folder in another. */
    public static RedisServer start(String host, Path parent) throws IOException {
        return new RedisServer(Programs.require("redis-server"), host, parent);
    }

    public String host() {
        return host;
    }

    public int port() {
        return port;
    }

    /** Returns the test's connection, for one thread at a time. It closes with the server. */
    public Jedis client() {
        return client;
    }

    @Override
    public void close() throws IOException {
        try (server) {
            client.close();
        }
    }
}
