package io.gale.ui;

import io.gale.boot.WebServers;
import io.gale.config.Exposure;
import io.gale.security.Keyring;
import io.gale.ui.access.Gate;
import io.gale.ui.access.Logins;
import io.gale.ui.api.RestApi;
import io.gale.ui.cluster.NimbusGateway;
import io.gale.ui.http.Failures;
import io.gale.ui.http.Guards;
import io.gale.ui.http.Https;
import io.gale.ui.http.Listener;
import io.gale.ui.metrics.HealthRoute;
import io.gale.ui.metrics.MetricsRoute;
import io.gale.ui.pages.LoginRoutes;
import io.gale.ui.pages.Pages;
import io.javalin.Javalin;
import io.javalin.router.Endpoint;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The web server. It keeps nothing but logins, so any number may serve one cluster, and it starts without Nimbus. */
public final class UiServer implements WebServers.Running {
    private final Javalin javalin;
    private final URI address;

    private UiServer(Javalin javalin, URI address) {
        this.javalin = javalin;
        this.address = address;
    }

    /** Starts on {@code ui.host} and this port, which is 0 for any that is free, and returns once it serves. */
    public static UiServer start(Map<String, Object> conf, int port) throws IOException {
        Optional<Keyring> keyring = Keyring.of(conf).map(Keyring::asMember);
        Optional<Logins> logins = keyring.map(Logins::new);
        Gate gate = new Gate(conf, logins);
        NimbusGateway nimbus = new NimbusGateway(conf);
        InetSocketAddress local = new InetSocketAddress(Exposure.uiAddress(conf), port);
        Listener listener = Listener.bind(local, WebServers.portSetting(conf), Https.of(conf, keyring));
        Javalin javalin = Javalin.start(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            listener.attachTo(config);
            new Guards(conf, listener).mount(config);
            gate.mount(config);
            Failures.mount(config);
            logins.ifPresent(known -> new LoginRoutes(known).mount(config.routes));
            RestApi.mount(config, nimbus);
            MetricsRoute.mount(config.routes, nimbus);
            new HealthRoute(nimbus).mount(config.routes);
            new Pages(nimbus, conf).mount(config.routes);
        });
        return new UiServer(javalin, listener.address());
    }

    /** Returns all that is mounted, so that a test can try each route. */
    List<Endpoint> endpoints() {
        return javalin.unsafe.internalRouter.allHttpHandlers().stream()
                .map(parsed -> parsed.endpoint)
                .toList();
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
