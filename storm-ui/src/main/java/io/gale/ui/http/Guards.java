package io.gale.ui.http;

import io.gale.config.Settings;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.net.InetAddress;
import java.util.Map;
import java.util.Set;

/** What every request passes before its route, and the headers of every reply. No GET may change anything. */
public final class Guards {
    public static final String ACTIONS_ENABLED = "ui.actions.enabled";

    private static final int MAX_BODY_BYTES = 1 << 20;

    private static final String POLICY = String.join(
            "; ",
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            "connect-src 'self'",
            "form-action 'self'",
            "base-uri 'none'",
            "frame-ancestors 'none'");

    /** A route may replace these, as assets do with Cache-Control. */
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy", POLICY,
            "X-Content-Type-Options", "nosniff",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Referrer-Policy", "same-origin",
            "Cache-Control", "no-store");

    private static final Set<HandlerType> READS = Set.of(HandlerType.GET, HandlerType.HEAD);

    private final OwnNames ownNames;
    private final boolean actionsEnabled;

    public Guards(Map<String, ?> conf, InetAddress listening) {
        ownNames = new OwnNames(conf, listening);
        actionsEnabled = new Settings(conf).flag(ACTIONS_ENABLED);
    }

    public void mount(JavalinConfig config) {
        config.http.maxRequestSize = MAX_BODY_BYTES;
        config.routes.before(this::admit);
    }

    private void admit(Context request) {
        HEADERS.forEach(request::header);
        if (!ownNames.include(request.req().getServerName())) {
            throw forbidden("The UI does not answer to this host name. Use its address, or add the name to "
                    + OwnNames.SETTING + ".");
        }
        // Javalin lets X-HTTP-Method-Override turn a GET into a POST, which a proxy that admits only GET would miss.
        if (!request.method().name().equals(request.req().getMethod())) {
            throw new Problem(HttpStatus.METHOD_NOT_ALLOWED, "A header cannot change the method. Send a real POST.");
        }
        if (READS.contains(request.method())) {
            if (isLoadedByAnotherOrigin(request)) {
                throw forbidden("Pages of other origins may link to the UI, but not load from it.");
            }
            return;
        }
        if (isFromAnotherOrigin(request)) {
            throw forbidden("Pages of other origins may not change the cluster. Use the UI, or a program.");
        }
        if (!actionsEnabled) {
            throw forbidden("This UI only shows the cluster, since " + ACTIONS_ENABLED + " is false.");
        }
    }

    /**
     * A browser's own word comes first, since a proxy may have rewritten Host. Browsers give it only to loopback and
     * over TLS, but always send Origin with a POST. A request with neither is a program's.
     */
    private static boolean isFromAnotherOrigin(Context request) {
        String site = request.header("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin");
        }
        String origin = request.header(Header.ORIGIN);
        return origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.host());
    }

    /** Such a page cannot read the reply, but could set searches going, and tell by their time what a log holds. */
    private static boolean isLoadedByAnotherOrigin(Context request) {
        String site = request.header("Sec-Fetch-Site");
        return ("cross-site".equals(site) || "same-site".equals(site))
                && !"document".equals(request.header("Sec-Fetch-Dest"));
    }

    private static Problem forbidden(String message) {
        return new Problem(HttpStatus.FORBIDDEN, message);
    }
}
