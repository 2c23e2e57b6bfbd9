package io.gale.ui.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.gale.generated.WorkerId;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A page with all of its state, so that whatever is on the screen can be shared. Names go in the query, where any text
 * is safe, and all pages are side by side, so that relative addresses work behind a proxy. Those that Storm has are its.
 */
public record Address(String page, Map<String, String> query) {
    public static final Address CLUSTER = new Address("./", Map.of());

    /** A page beside this one, with a query. It has no room for a scheme, a host or a path. */
    private static final Pattern OWN_PAGE = Pattern.compile("\\w*(\\.\\w+)?(\\?[!-~]*)?");

    public Optional<String> get(String name) {
        return Optional.ofNullable(query.get(name));
    }

    /** Returns a parameter that is a whole number, not negative. */
    public OptionalLong number(String name) {
        return get(name).filter(text -> text.matches("\\d{1,18}")).stream()
                .mapToLong(Long::parseLong)
                .findAny();
    }

    /** Returns this with a parameter set, or for null without it. */
    public Address with(String name, @Nullable Object value) {
        Map<String, String> changed = new LinkedHashMap<>(query);
        changed.compute(name, (unused, old) -> value == null ? null : value.toString());
        return new Address(page, changed);
    }

    public Span span() {
        return Span.of(query.get("window"));
    }

    /** Returns whether ackers and system streams are shown. */
    public boolean showsSystem() {
        return "true".equals(query.get("sys"));
    }

    public Address topology(String id) {
        return keepingView(to("topology.html").with("id", id));
    }

    public Address component(String topologyId, String id) {
        return keepingView(to("component.html").with("id", id).with("topology_id", topologyId));
    }

    /** Returns the login page, which then leads to this relative URL, or to the first page if that is empty. */
    public static Address login(String next) {
        return to("login.html").with("next", next.isEmpty() ? null : next);
    }

    /** Returns the relative URL to which this login page leads. Anyone can make such a link, so it stays in the UI. */
    public String afterLogin() {
        return CLUSTER.page + get("next").filter(OWN_PAGE.asMatchPredicate()).orElse("");
    }

    public static Address supervisor(String id) {
        return to("supervisor.html").with("id", id);
    }

    public static Address log(WorkerId worker) {
        return about("log.html", worker);
    }

    /** Returns a page that is about one worker. */
    public static Address about(String page, WorkerId worker) {
        return to(page).with("topology_id", worker.get_topology_id())
                .with("host", worker.get_host())
                .with("port", worker.get_port());
    }

    public static Address to(String page) {
        return new Address(page, Map.of());
    }

    /** Returns the REST route of an action on a topology. */
    public static String action(String topologyId, String action) {
        return "api/v1/topology/" + encode(topologyId) + "/" + action;
    }

    /** Returns text as it can stand in a path or in a query. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** Returns the relative URL. */
    public String href() {
        return query.isEmpty()
                ? page
                : query.entrySet().stream()
                        .map(parameter -> encode(parameter.getKey()) + "=" + encode(parameter.getValue()))
                        .collect(joining("&", page + "?", ""));
    }

    private Address keepingView(Address next) {
        return next.with("window", query.get("window")).with("sys", query.get("sys"));
    }
}
