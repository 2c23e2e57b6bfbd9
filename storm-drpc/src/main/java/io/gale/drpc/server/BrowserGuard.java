package io.gale.drpc.server;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps web pages from calling functions through a browser that can reach the server. The server has no pages of its
 * own, so every page is foreign. An address typed into the browser works.
 */
final class BrowserGuard {
    /** Empty if any name will do. */
    private final Set<String> hosts;

    private BrowserGuard(Set<String> hosts) {
        this.hosts = hosts;
    }

    /** Also refuses other host names, which a page could have pointed at loopback to pass for the server's own. */
    static BrowserGuard onLoopback(Collection<String> ownNames) {
        return new BrowserGuard(Stream.concat(Stream.of("localhost", "127.0.0.1", "[::1]"), ownNames.stream())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toUnmodifiableSet()));
    }

    static BrowserGuard onNetwork() {
        return new BrowserGuard(Set.of());
    }

    /** Returns why the request is refused, if it is. */
    Optional<Objection> objection(HttpHeaders headers) {
        // An image or a link sends no Origin, but says where it comes from in Sec-Fetch-Site.
        if (headers.contains(HttpHeaderNames.ORIGIN)
                || !headers.get("sec-fetch-site", "none").equals("none")) {
            return forbid("Web pages may not call functions. Make the call from your own server.");
        }
        String host = headers.get(HttpHeaderNames.HOST, "localhost").replaceFirst(":\\d*$", "");
        if (!hosts.isEmpty() && !hosts.contains(host.toLowerCase(Locale.ROOT))) {
            return forbid("This server listens on loopback. Call it as localhost, or by a name in drpc.servers.");
        }
        return Optional.empty();
    }

    private static Optional<Objection> forbid(String why) {
        return Optional.of(new Objection(HttpResponseStatus.FORBIDDEN, why));
    }
}
