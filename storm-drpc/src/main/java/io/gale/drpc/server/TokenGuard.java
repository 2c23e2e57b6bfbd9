package io.gale.drpc.server;

import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.UNAUTHORIZED;

import io.gale.security.Authorization;
import io.gale.security.Keyring;
import io.gale.security.Role;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;
import java.util.Optional;

/** Lets an HTTP request through if it has a caller's or an operator's token of the key as it is now. */
final class TokenGuard {
    /** The values of {@code WWW-Authenticate}. */
    static final List<String> CHALLENGES = List.of("Bearer realm=\"Gale DRPC\"", "Basic realm=\"Gale DRPC\"");

    private static final String WAY_OUT = " Send that of `storm key token caller` as Authorization: Bearer TOKEN.";

    private final Keyring key;

    /** Something must follow the key, or a retired token would last until the next handshake. */
    TokenGuard(Keyring key) {
        this.key = key;
    }

    /** Returns why the request is refused, if it is. */
    Optional<Objection> objection(HttpHeaders headers) {
        Optional<Role> role = Authorization.tokenIn(headers.get(HttpHeaderNames.AUTHORIZATION, ""))
                .flatMap(key.latest()::roleOf);
        if (role.isEmpty()) {
            return Optional.of(new Objection(UNAUTHORIZED, "The request has no valid token." + WAY_OUT));
        }
        return switch (role.get()) {
            case CALLER, OPERATOR -> Optional.empty();
            case VIEWER -> Optional.of(new Objection(FORBIDDEN, "A viewer's token cannot call functions." + WAY_OUT));
        };
    }
}
