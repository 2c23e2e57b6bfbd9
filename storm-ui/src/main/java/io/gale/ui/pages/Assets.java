package io.gale.ui.pages;

import com.google.common.io.Resources;
import io.gale.ui.http.Problem;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** The files that pages load. A request picks one of this list by name, and can reach nothing else. */
final class Assets {
    private static final String OWN = "/io/gale/ui/assets/";
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

    private static final List<String> RESOURCES = List.of(
            OWN + "base.css",
            OWN + "parts.css",
            OWN + "graph.css",
            OWN + "icon.svg",
            OWN + "theme.js",
            OWN + "live.js",
            OWN + "morph.js",
            OWN + "actions.js",
            OWN + "plots.js",
            OWN + "aids.js",
            UPLOT + "uPlot.iife.min.js",
            UPLOT + "uPlot.min.css");

    private static final Map<String, String> TYPES =
            Map.of("css", "text/css;charset=utf-8", "js", "text/javascript;charset=utf-8", "svg", "image/svg+xml");

    private Assets() {}

    static void serve(Context request) throws IOException {
        String name = request.pathParam("name");
        String resource = RESOURCES.stream()
                .filter(path -> path.substring(path.lastIndexOf('/') + 1).equals(name))
                .findAny()
                .orElseThrow(() -> Problem.notFound("There is no such asset."));
        byte[] file = Resources.toByteArray(Resources.getResource(Assets.class, resource));
        // Javalin answers 304 if the browser has this tag.
        request.header(Header.CACHE_CONTROL, "no-cache")
                .header(Header.ETAG, '"' + UUID.nameUUIDFromBytes(file).toString() + '"')
                .contentType(Objects.requireNonNull(TYPES.get(name.substring(name.lastIndexOf('.') + 1))))
                .result(file);
    }
}
