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
    private final int port;
    private final Server server;
    private final Jedis client;

    private RedisServer(Path program) throws IOException {
        port = Ports.free();
        server = new Server(
                Server.newFolder("redis-"),
                port,
                List.of(program.toString(), "--bind", host(), "--port", Integer.toString(port), "--save", ""));
        client = new Jedis(host(), port, (int) TestCluster.PATIENCE.toMillis());
    }

    /** Starts one, if {@link Programs#require} finds {@code redis-server}. */
    public static RedisServer start() throws IOException {
        return new RedisServer(Programs.require("redis-server"));
    }

    public String host() {
        return Server.HOST;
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
