package io.gale.ui.access;

import io.gale.config.Settings;
import io.gale.security.Role;
import io.gale.ui.http.Guards;
import io.gale.ui.http.Problem;
import io.gale.ui.view.Address;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Decides who may read and who may change things. It runs before any route is looked for, so a new route is closed like
 * the others, and whatever is not a GET counts as a change. Without the cluster's key, everyone is an operator.
 */
public final class Gate {
    public static final String ACTIONS_ENABLED = "ui.actions.enabled";

    public static final String FOR_CALLERS = "This is a DRPC caller's token, which can only call functions.";

    /** Paths as they are sent, so that no other spelling of one is open. */
    private static final Set<String> OPEN =
            Set.of("/login.html", "/logout", "/assets/base.css", "/assets/theme.js", "/assets/icon.svg", "/health");

    private final boolean actionsEnabled;
    private final Optional<Logins> logins;

    /** Takes no logins if the cluster has no key. */
    public Gate(Map<String, ?> conf, Optional<Logins> logins) {
        this.actionsEnabled = new Settings(conf).flag(ACTIONS_ENABLED);
        this.logins = logins;
    }

    public void mount(JavalinConfig config) {
        config.routes.before(this::admit);
    }

    private void admit(Context request) {
        // A session comes first, since a proxy in front may use the header for a login of its own.
        Optional<Role> session = logins.flatMap(known -> known.bySession(request));
        Optional<Role> role = logins.isEmpty()
                ? Optional.of(Role.OPERATOR)
                : session.or(() -> logins.flatMap(known -> known.byHeader(request)));
        boolean operator = role.equals(Optional.of(Role.OPERATOR));
        boolean mayRead = operator || role.equals(Optional.of(Role.VIEWER));
        new Visitor(mayRead, operator && actionsEnabled, session.orElse(null)).attachTo(request);
        if (OPEN.contains(request.path())) {
            return;
        }
        if (role.isEmpty()) {
            throw isOpeningAPage(request) ? sendToLogin(request) : askForToken(request);
        }
        if (!mayRead) {
            throw Problem.forbidden(FOR_CALLERS + " `storm key token viewer` prints one that reads.");
        }
        if (Guards.onlyReads(request)) {
            return;
        }
        if (!actionsEnabled) {
            throw Problem.forbidden("This UI only shows the cluster, since " + ACTIONS_ENABLED + " is false.");
        }
        if (!operator) {
            throw Problem.forbidden("A viewer's token only reads. `storm key token operator` prints one that acts.");
        }
    }

    /** Only a browser says so. A program that followed a redirect would take the login page for its answer. */
    private static boolean isOpeningAPage(Context request) {
        return "navigate".equals(request.header("Sec-Fetch-Mode"))
                && request.path().lastIndexOf('/') == 0;
    }

    private static Problem sendToLogin(Context request) {
        String query = request.queryString();
        String page = request.path().substring(1) + (query == null ? "" : "?" + query);
        request.header(Header.LOCATION, Address.login(page).href());
        return new Problem(HttpStatus.SEE_OTHER, "Log in first.");
    }

    private static Problem askForToken(Context request) {
        request.res().addHeader(Header.WWW_AUTHENTICATE, "Bearer realm=\"Gale\"");
        // Some programs send a password only when asked. A browser would put up a dialog, and never log out of it.
        if (request.header("Sec-Fetch-Site") == null) {
            request.res().addHeader(Header.WWW_AUTHENTICATE, "Basic realm=\"Gale\"");
        }
        String cause = request.header(Header.AUTHORIZATION) == null
                ? "This needs a login, or a token in the header 'Authorization: Bearer TOKEN'."
                : "This is not a token of the cluster's key. Has the key been replaced?";
        return new Problem(
                HttpStatus.UNAUTHORIZED,
                cause
                        + " `storm key token viewer` prints one that reads, and `storm key token operator` one that acts.");
    }
}
