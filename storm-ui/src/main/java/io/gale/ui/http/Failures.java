package io.gale.ui.http;

import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers whatever a route throws with Storm's error object. Stack traces go to the log alone. */
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    public static void mount(JavalinConfig config) {
        config.http.prefer405over404 = true;
        config.routes.exception(Problem.class, (e, request) -> reply(request, e.status(), e.getMessage()));
        config.routes.exception(
                HttpResponseException.class,
                (e, request) -> reply(request, HttpStatus.forStatus(e.getStatus()), String.valueOf(e.getMessage())));
        config.routes.exception(Exception.class, (e, request) -> {
            LOG.error("Could not answer {} {}", request.method(), request.path(), e);
            reply(request, HttpStatus.INTERNAL_SERVER_ERROR, "The UI has failed. Its log says why.");
        });
    }

    private static void reply(Context request, HttpStatus status, String message) {
        String error = status.getCode() + " " + status.getMessage();
        Replies.json(request.status(status), new TreeMap<>(Map.of("error", error, "errorMessage", message)));
    }
}
