package io.gale.ui.access;

import com.google.common.base.Ticker;
import io.gale.security.Authorization;
import io.gale.security.Keyring;
import io.gale.security.Role;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.Header;
import io.javalin.http.SameSite;
import java.time.Duration;
import java.util.Optional;

/** Finds a request's token, in its header or by its cookie, and asks the key as it is now whose that is. Thread-safe. */
public final class Logins {
    private final Keyring keyring;
    private final Sessions sessions = new Sessions(Ticker.systemTicker());

    /** Browsers keep cookies by host and not by port, so two UIs with one name for theirs would log each other out. */
    private final String cookieName = "__Host-gale-" + Sessions.randomHex(4);

    public Logins(Keyring keyring) {
        this.keyring = keyring;
    }

    /** Returns whose token this is, if anyone's. */
    public Optional<Role> roleOf(String token) {
        return keyring.refresh().roleOf(token);
    }

    /** Gives the browser a new session for a token that the caller has checked. */
    public void logIn(Context request, String token) {
        sessionOf(request).ifPresent(sessions::end);
        setCookie(request, sessions.begin(token), Sessions.MAX_AGE);
    }

    public void logOut(Context request) {
        sessionOf(request).ifPresent(sessions::end);
        setCookie(request, "", Duration.ZERO);
    }

    Optional<Role> byHeader(Context request) {
        return Optional.ofNullable(request.header(Header.AUTHORIZATION))
                .flatMap(Authorization::tokenIn)
                .flatMap(this::roleOf);
    }

    Optional<Role> bySession(Context request) {
        return sessionOf(request).flatMap(sessions::tokenOf).flatMap(this::roleOf);
    }

    private Optional<String> sessionOf(Context request) {
        return Optional.ofNullable(request.cookie(cookieName));
    }

    /** Lax, so that a link from a chat opens its page. No GET changes anything. */
    private void setCookie(Context request, String value, Duration age) {
        Cookie cookie = new Cookie(cookieName, value, "/", (int) age.toSeconds());
        cookie.setSecure(true);
        cookie.setHttpOnly(true);
        cookie.setSameSite(SameSite.LAX);
        request.cookie(cookie);
    }
}
