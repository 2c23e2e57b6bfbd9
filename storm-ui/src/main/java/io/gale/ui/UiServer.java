package io.gale.ui;

import io.gale.boot.WebServers;
import io.gale.config.Exposure;
import io.gale.config.Settings;
import io.gale.ui.api.RestApi;
import io.gale.ui.cluster.NimbusGateway;
import io.gale.ui.http.Failures;
import io.gale.ui.http.Guards;
import io.gale.ui.http.Listener;
import io.gale.ui.metrics.Monitoring;
import io.gale.ui.pages.Pages;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;

/** The web server. It keeps nothing of its own, so any number may serve one cluster, and it starts without Nimbus. */
public final class UiServer implements WebServers.Running {
    private final Javalin javalin;
    private final URI address;

    private UiServer(Javalin javalin, URI address) {
        this.javalin = javalin;
        this.address = address;
    }

    /** Starts on {@code ui.host} and {@code ui.port}, and returns once it serves. */
    public static UiServer start(Map<String, Object> conf) throws IOException {
        return start(conf, new Settings(conf).integer("ui.port"));
    }

    /** Starts on {@code ui.host} and this port, which is 0 for any that is free. */
    public static UiServer start(Map<String, Object> conf, int port) throws IOException {
        InetSocketAddress local = new InetSocketAddress(Exposure.uiAddress(conf), port);
        Guards guards = new Guards(conf, local.getAddress());
        NimbusGateway nimbus = new NimbusGateway(conf);
        Listener listener = Listener.bind(local);
        Javalin javalin = Javalin.start(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            listener.attachTo(config);
            guards.mount(config);
            Failures.mount(config);
            mountRoutes(config, nimbus, conf);
        });
        return new UiServer(javalin, listener.address());
    }

    private static void mountRoutes(JavalinConfig config, NimbusGateway nimbus, Map<String, Object> conf) {
        RestApi.mount(config, nimbus);
        Monitoring.mount(config, nimbus);
        new Pages(nimbus, conf).mount(config.routes);
    }

    @Override
    public URI address() {
        return address;
    }

    @Override
    public void close() {
        javalin.stop();
    }
}
