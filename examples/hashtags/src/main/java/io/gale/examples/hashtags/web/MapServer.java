package io.gale.examples.hashtags.web;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the page and its {@link News} on loopback. It changes nothing. */
public final class MapServer implements AutoCloseable {
    /** Any other name is a site that has pointed itself at this machine. Any port will do, as a tunnel changes it. */
    private static final Pattern OWN_HOST = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?");

    private static final Pattern NEWS = Pattern.compile("/news/(\\d{1,18})");
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                            + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options", "nosniff",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Cache-Control", "no-store");

    private record Asset(String resource, String type) {}

    private static final Map<String, Asset> ASSETS = Map.of(
            "/", new Asset("index.html", "text/html"),
            "/page.css", new Asset("page.css", "text/css"),
            "/page.js", new Asset("page.js", "text/javascript"),
            "/ranking.js", new Asset("ranking.js", "text/javascript"),
            "/feed.js", new Asset("feed.js", "text/javascript"),
            "/world.js", new Asset("world.js", "text/javascript"),
            "/d3.js", new Asset("/META-INF/resources/webjars/d3/7.9.0/dist/d3.min.js", "text/javascript"),
            "/land.json", new Asset("land.json", "application/json"),
            "/icon.svg", new Asset("icon.svg", "image/svg+xml"));

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private final News news;

    /** Starts on this port, or on any that is free for 0. */
    public MapServer(int port, News news) throws IOException {
        this.news = news;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (BindException e) {
            throw new IOException(
                    "Cannot listen on port " + port + " (" + e.getMessage() + "). Choose another with --port.", e);
        }
        server.createContext("/", this::answer);
        server.setExecutor(threads);
        server.start();
    }

    public URI address() {
        return URI.create("http://localhost:" + server.getAddress().getPort() + "/");
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            Asset asset = ASSETS.get(path);
            Matcher cursor = NEWS.matcher(path);
            if (!OWN_HOST.matcher(String.valueOf(exchange.getRequestHeaders().getFirst("Host")))
                    .matches()) {
                refuse(exchange, HTTP_FORBIDDEN, "Open this page as " + address());
            } else if (!exchange.getRequestMethod().equals("GET")) {
                exchange.getResponseHeaders().set("Allow", "GET");
                exchange.sendResponseHeaders(HTTP_BAD_METHOD, -1);
            } else if (cursor.matches()) {
                send(
                        exchange,
                        HTTP_OK,
                        "application/json",
                        news.since(Long.parseLong(cursor.group(1))).getBytes(UTF_8));
            } else if (asset != null) {
                try (InputStream in = Objects.requireNonNull(MapServer.class.getResourceAsStream(asset.resource()))) {
                    send(exchange, HTTP_OK, asset.type(), in.readAllBytes());
                }
            } else {
                refuse(exchange, HTTP_NOT_FOUND, "There is no such page. The map is at " + address());
            }
        }
    }

    private static void refuse(HttpExchange exchange, int status, String why) throws IOException {
        send(exchange, status, "text/plain", (why + "\n").getBytes(UTF_8));
    }

    private static void send(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        HEADERS.forEach(exchange.getResponseHeaders()::set);
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }
}
