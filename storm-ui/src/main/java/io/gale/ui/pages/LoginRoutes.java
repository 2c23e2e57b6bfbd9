package io.gale.ui.pages;

import io.gale.security.RefusalLog;
import io.gale.security.Role;
import io.gale.ui.access.Gate;
import io.gale.ui.access.Logins;
import io.gale.ui.http.Bodies;
import io.gale.ui.view.Address;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.util.UrlEncoded;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The way in and the way out, for browsers. */
public final class LoginRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(LoginRoutes.class);

    /** Anyone may send the form, so Javalin's reader is not used: it takes megabytes, and files. */
    private static final int MAX_FORM_BYTES = 4096;

    private final Logins logins;
    private final RefusalLog refusals = new RefusalLog(LOG::info);

    public LoginRoutes(Logins logins) {
        this.logins = logins;
    }

    public void mount(RoutesConfig routes) {
        routes.get("/login.html", LoginRoutes::show);
        routes.post("/login.html", this::logIn);
        routes.post("/logout", this::logOut);
    }

    private static void show(Context request) {
        Visit visit = Visit.of(request);
        if (visit.visitor().loggedInAs() != null) {
            request.redirect(visit.here().afterLogin(), HttpStatus.SEE_OTHER);
        } else {
            Templates.render(request, new LoginPage(""), visit);
        }
    }

    private void logIn(Context request) {
        String token = tokenIn(request);
        Optional<Role> role = logins.roleOf(token);
        if (role.isEmpty()) {
            refuse(request, "This is not a token of the cluster's key. Has the key been replaced?");
        } else if (role.get() == Role.CALLER) {
            refuse(request, Gate.FOR_CALLERS);
        } else {
            LOG.info("{} has logged in as {}", request.ip(), role.get());
            logins.logIn(request, token);
            request.redirect(Visit.of(request).here().afterLogin(), HttpStatus.SEE_OTHER);
        }
    }

    private void logOut(Context request) {
        logins.logOut(request);
        request.redirect(Address.login("").href(), HttpStatus.SEE_OTHER);
    }

    private void refuse(Context request, String why) {
        refusals.refused(InetSocketAddress.createUnresolved(request.ip(), 0), "its login had no token for the UI");
        request.status(HttpStatus.UNAUTHORIZED).header(Header.WWW_AUTHENTICATE, "Bearer realm=\"Gale\"");
        Templates.render(request, new LoginPage(why), Visit.of(request));
    }

    private static String tokenIn(Context request) {
        String form = Bodies.startOf(request, MAX_FORM_BYTES);
        try {
            return Objects.requireNonNullElse(UrlEncoded.decodeQuery(form).getValue("token"), "")
                    .strip();
        } catch (IllegalArgumentException malformed) {
            // Its message may quote the token.
            return "";
        }
    }
}
