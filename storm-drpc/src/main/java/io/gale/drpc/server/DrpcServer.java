package io.gale.drpc.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.gale.config.ConfigException;
import io.gale.config.Exposure;
import io.gale.config.Settings;
import io.gale.drpc.Limits;
import io.gale.security.Audience;
import io.gale.security.Keyring;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import jdk.net.ExtendedSocketOptions;
import org.apache.storm.Config;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The DRPC daemon: a broker behind three ports, for Thrift callers, HTTP callers, and spouts and bolts.
 *
 * <p>With the cluster's key, all three use TLS. Spouts and bolts must be members; callers show a credential or a token.
 *
 * <p>One event loop does everything, so a request crosses no thread here and a waiting caller holds none.
 */
public final class DrpcServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DrpcServer.class);
    private static final String HTTP_PORT = "drpc.http.port";

    /** Room in a frame for the function's name and Thrift's own bytes. */
    private static final int ENVELOPE_BYTES = 4096;

    /** The kernel probes silent peers this often, so that one whose machine is gone does not keep its requests. */
    private static final int PROBE_SECONDS = 3;

    private final Broker broker;
    private final InetAddress address;
    private final Optional<Keyring> key;
    private final EventLoopGroup loop =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("drpc"), NioIoHandler.newFactory());

    private int port;
    private int invocationsPort;
    private int httpPort = -1;

    private DrpcServer(Broker broker, InetAddress address, Optional<Keyring> key) {
        this.broker = broker;
        this.address = address;
        this.key = key;
    }

    /**
     * Returns once the server listens. A port of 0 is any free one, and a negative {@code drpc.http.port} is none.
     *
     * @throws IOException if a port is taken
     * @throws ConfigException if a setting is wrong, or the key cannot be used
     */
    public static DrpcServer start(Map<String, Object> conf) throws IOException {
        Broker broker = new Broker(BrokerSettings.of(new Settings(conf)), System::nanoTime);
        DrpcServer server = new DrpcServer(
                broker, Exposure.bindAddress(conf), Keyring.of(conf).map(Keyring::asMember));
        try {
            server.serve(conf);
            return server;
        } catch (IOException | RuntimeException e) {
            server.close();
            throw e;
        }
    }

    /** Returns the port for Thrift callers. */
    public int port() {
        return port;
    }

    /** Returns the port for spouts and bolts. */
    public int invocationsPort() {
        return invocationsPort;
    }

    /** Returns the port for HTTP callers, or -1. */
    public int httpPort() {
        return httpPort;
    }

    /** Tells the waiting callers that the server is shutting down, and closes every port and connection. */
    @Override
    public synchronized void close() {
        if (!loop.isShuttingDown()) {
            loop.submit(broker::close).awaitUninterruptibly();
            loop.shutdownGracefully(0, 2, SECONDS).awaitUninterruptibly();
        }
    }

    Broker.Load load() {
        return broker.load();
    }

    /** The callers' port opens last, so whoever finds it open finds the others open too. */
    @SuppressWarnings("FutureReturnValueIgnored") // expiry runs as long as the loop
    private void serve(Map<String, Object> conf) throws IOException {
        Settings settings = new Settings(conf);
        invocationsPort = listen(settings, Config.DRPC_INVOCATIONS_PORT, Audience.MEMBERS, () ->
                new ChannelHandler[] {new FrameDecoder(Limits.FRAME_BYTES), new TaskConnection(broker)});
        if (settings.integer(HTTP_PORT) >= 0) {
            BrowserGuard guard = address.isLoopbackAddress()
                    ? BrowserGuard.onLoopback(Exposure.hostNames(conf))
                    : BrowserGuard.onNetwork();
            Optional<TokenGuard> tokens = key.map(this::guardWith);
            httpPort = listen(
                    settings, HTTP_PORT, Audience.WEB, () -> HttpCallerConnection.handlers(broker, guard, tokens));
        }
        int callBytes = broker.settings().argumentBytes() + ENVELOPE_BYTES;
        port = listen(settings, Config.DRPC_PORT, Audience.CALLERS, () ->
                new ChannelHandler[] {new FrameDecoder(callBytes), new ThriftCallerConnection(broker)});
        loop.scheduleWithFixedDelay(
                broker::expire, Broker.EXPIRY_PERIOD_MILLIS, Broker.EXPIRY_PERIOD_MILLIS, MILLISECONDS);
    }

    /** Following the key keeps what the guard sees of it fresh. */
    private TokenGuard guardWith(Keyring keyring) {
        keyring.follow(() -> !loop.isShuttingDown(), credentials -> {});
        return new TokenGuard(keyring);
    }

    private int listen(Settings settings, String setting, Audience audience, Supplier<ChannelHandler[]> handlers)
            throws IOException {
        int wanted = settings.integer(setting);
        if (wanted > 0xFFFF) {
            throw new ConfigException(setting + " must be a port number up to 65535, but is " + wanted + ".");
        }
        ChannelFuture binding = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPIDLE), PROBE_SECONDS)
                .childOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPINTERVAL), PROBE_SECONDS)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        key.ifPresent(keyring -> Seal.putOn(channel, keyring, audience));
                        channel.pipeline().addLast(handlers.get());
                    }
                })
                .bind(address, wanted)
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            throw new IOException(
                    "The DRPC server cannot listen on port " + wanted + " ("
                            + binding.cause().getMessage() + "). Stop whatever uses the port, or set " + setting
                            + " to another.",
                    binding.cause());
        }
        InetSocketAddress bound = (InetSocketAddress) binding.channel().localAddress();
        LOG.info(
                "Listening on {}:{} ({}){}",
                address.getHostAddress(),
                bound.getPort(),
                setting,
                key.isPresent() ? " with TLS" : "");
        return bound.getPort();
    }
}
