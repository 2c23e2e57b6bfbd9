package io.gale.ui.http;

import io.javalin.config.JavalinConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.ServerSocketChannel;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** The server's one socket, and the protocol that is spoken on it. */
public final class Listener {
    private final ServerSocketChannel channel;
    private final InetSocketAddress local;

    private Listener(ServerSocketChannel channel, InetSocketAddress local) {
        this.channel = channel;
        this.local = local;
    }

    /** Binds before Javalin starts, which would report a taken port with a stack trace. */
    public static Listener bind(InetSocketAddress wanted) throws IOException {
        ServerSocketChannel channel = ServerSocketChannel.open();
        try {
            channel.bind(wanted);
        } catch (IOException e) {
            channel.close();
            throw new BindException("The UI cannot listen on %s:%d: %s. Stop what uses it, or set ui.host and ui.port."
                    .formatted(wanted.getHostString(), wanted.getPort(), e.getMessage()));
        }
        return new Listener(
                channel,
                new InetSocketAddress(wanted.getAddress(), channel.socket().getLocalPort()));
    }

    /** Hands the socket to a server, which closes it when it stops. */
    public void attachTo(JavalinConfig config) {
        config.jetty.addConnector(this::connector);
    }

    /** Returns an address that works in a browser on this machine. */
    public URI address() {
        String host = local.getAddress().isAnyLocalAddress() ? "localhost" : local.getHostString();
        try {
            return new URI("http", null, host, local.getPort(), "/", null, null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private ServerConnector connector(Server server, HttpConfiguration http) {
        ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
        connector.setHost(local.getHostString());
        try {
            connector.open(channel);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return connector;
    }
}
