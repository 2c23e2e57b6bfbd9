package io.gale.ui.http;

import io.javalin.config.JavalinConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.ServerSocketChannel;
import java.util.Optional;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.DetectorConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;

/** The server's one socket, and the protocol that is spoken on it. */
public final class Listener {
    private final ServerSocketChannel channel;
    private final InetSocketAddress local;
    private final Optional<Https> https;

    private Listener(ServerSocketChannel channel, InetSocketAddress local, Optional<Https> https) {
        this.channel = channel;
        this.local = local;
        this.https = https;
    }

    /** Binds before Javalin starts, which would report a taken port with a stack trace. */
    public static Listener bind(InetSocketAddress wanted, String portSetting, Optional<Https> https)
            throws IOException {
        ServerSocketChannel channel = ServerSocketChannel.open();
        try {
            channel.bind(wanted);
        } catch (IOException e) {
            channel.close();
            throw new BindException("The UI cannot listen on %s:%d: %s. Stop what uses it, or set ui.host and %s."
                    .formatted(wanted.getHostString(), wanted.getPort(), e.getMessage(), portSetting));
        }
        return new Listener(
                channel,
                new InetSocketAddress(wanted.getAddress(), channel.socket().getLocalPort()),
                https);
    }

    /** Hands the socket to a server, which closes it when it stops. */
    public void attachTo(JavalinConfig config) {
        config.jetty.addConnector(this::connector);
    }

    /** Returns an address that works in a browser on this machine. */
    public URI address() {
        String host = local.getAddress().isAnyLocalAddress() ? "localhost" : local.getHostString();
        try {
            return new URI(isHttps() ? "https" : "http", null, host, local.getPort(), "/", null, null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    InetSocketAddress local() {
        return local;
    }

    boolean isHttps() {
        return https.isPresent();
    }

    private ServerConnector connector(Server server, HttpConfiguration http) {
        ServerConnector connector = new ServerConnector(server, protocols(new HttpConnectionFactory(http)));
        https.flatMap(Https::renewals).ifPresent(server::addBean);
        connector.setHost(local.getHostString());
        try {
            connector.open(channel);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return connector;
    }

    /** Plain HTTP is still read, so that {@link Guards} can say what is wrong, as it does of a foreign name. */
    private ConnectionFactory[] protocols(HttpConnectionFactory http) {
        if (https.isEmpty()) {
            return new ConnectionFactory[] {http};
        }
        http.getHttpConfiguration().addCustomizer(new SecureRequestCustomizer(/* sniHostCheck= */ false));
        SslConnectionFactory tls = new SslConnectionFactory(https.get().engines(), http.getProtocol());
        return new ConnectionFactory[] {new DetectorConnectionFactory(tls), http};
    }
}
