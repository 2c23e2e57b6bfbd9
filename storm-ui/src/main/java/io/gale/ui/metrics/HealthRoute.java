package io.gale.ui.metrics;

import com.google.common.base.Suppliers;
import io.gale.generated.Control;
import io.gale.ui.access.Visitor;
import io.gale.ui.cluster.NimbusGateway;
import io.gale.ui.http.Problem;
import io.gale.ui.http.Replies;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The route {@code /health}. It needs no token, and without one tells only whether the UI is ready. */
public final class HealthRoute {
    private final NimbusGateway nimbus;

    /** Those who have no token share one answer a second, so they cannot keep Nimbus busy. */
    private final Supplier<Boolean> isReady;

    public HealthRoute(NimbusGateway nimbus) {
        this.nimbus = nimbus;
        isReady = Suppliers.memoizeWithExpiration(() -> trouble().isEmpty(), 1, TimeUnit.SECONDS);
    }

    public void mount(RoutesConfig routes) {
        routes.get("/health", this::answer);
        // Javalin would answer HEAD with 200 by itself, and some load balancers ask that way.
        routes.head("/health", this::answer);
    }

    private void answer(Context request) {
        if (Visitor.of(request).mayRead()) {
            trouble().ifPresent(problem -> {
                throw problem;
            });
        } else if (!isReady.get()) {
            throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, "The UI is not ready. With a token, it says why.");
        }
        Replies.json(request, Map.of("status", "ok"));
    }

    /** The call is one that only a leader answers, on the thread that makes all its decisions. */
    private Optional<Problem> trouble() {
        try {
            nimbus.ask(Control.Iface::getTopologySummaries);
            return Optional.empty();
        } catch (Problem problem) {
            return Optional.of(problem);
        }
    }
}
