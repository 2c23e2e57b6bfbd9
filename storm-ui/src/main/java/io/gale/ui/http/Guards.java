package io.gale.ui.http;

import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.util.Map;
import java.util.Set;
import org.eclipse.jetty.io.EndPoint.SslSessionData;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.util.ssl.X509;

/** Keeps other sites out, whoever is asking, and sets the headers of every reply. No GET may change anything. */
public final class Guards {
    static final int MAX_BODY_BYTES = 1 << 20;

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
    private final boolean httpsOnly;

    public Guards(Map<String, ?> conf, Listener listener) {
        ownNames = new OwnNames(conf, listener.local().getAddress());
        httpsOnly = listener.isHttps();
    }

    /** Returns whether the request's method is one that changes nothing. */
    public static boolean onlyReads(Context request) {
        return READS.contains(request.method());
    }

    public void mount(JavalinConfig config) {
        config.http.maxRequestSize = MAX_BODY_BYTES;
        config.routes.before(this::admit);
    }

    private void admit(Context request) {
        HEADERS.forEach(request::header);
        // Not the request's scheme, which is the sender's to choose.
        if (httpsOnly && request.req().getAttribute(SslSessionData.ATTRIBUTE) == null) {
            throw Problem.badRequest("The cluster has a key, so this port serves only HTTPS. Use https:// instead.");
        }
        String host = request.req().getServerName();
        if (!ownNames.include(host) && !isInCertificate(request, host)) {
            throw Problem.forbidden("The UI does not answer to this host name. Use "
                    + (httpsOnly ? "one that its certificate has" : "its address")
                    + ", or add the name to " + OwnNames.SETTING + ".");
        }
        // Javalin lets X-HTTP-Method-Override turn a GET into a POST, which a proxy that admits only GET would miss.
        if (!request.method().name().equals(request.req().getMethod())) {
            throw new Problem(HttpStatus.METHOD_NOT_ALLOWED, "A header cannot change the method. Send a real POST.");
        }
        if (onlyReads(request) && isLoadedByAnotherOrigin(request)) {
            throw Problem.forbidden("Pages of other origins may link to the UI, but not load from it.");
        }
        if (!onlyReads(request) && isFromAnotherOrigin(request)) {
            throw Problem.forbidden("Pages of other origins may not change the cluster. Use the UI, or a program.");
        }
    }

    private static boolean isInCertificate(Context request, String host) {
        return request.req().getAttribute(SecureRequestCustomizer.X509_ATTRIBUTE) instanceof X509 own
                && own.matches(host);
    }

    /**
     * A browser's own word comes first, since a proxy may have rewritten Host. Browsers give it only to loopback and
     * over TLS, but always send Origin with a POST. A request with neither is a program's.
     */
    private boolean isFromAnotherOrigin(Context request) {
        String site = request.header("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin");
        }
        String origin = request.header(Header.ORIGIN);
        return origin != null
                && !origin.replaceFirst(httpsOnly ? "^https://" : "^https?://", "")
                        .equalsIgnoreCase(request.host());
    }

    /** Such a page cannot read the reply, but could set searches going, and tell by their time what a log holds. */
    private static boolean isLoadedByAnotherOrigin(Context request) {
        String site = request.header("Sec-Fetch-Site");
        return ("cross-site".equals(site) || "same-site".equals(site))
                && !"document".equals(request.header("Sec-Fetch-Dest"));
    }
}
