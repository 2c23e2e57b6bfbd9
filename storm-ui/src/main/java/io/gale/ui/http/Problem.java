package io.gale.ui.http;

import io.javalin.http.HttpStatus;

/** A request cannot be served. The message is for whoever made it: it names the cause and the way out. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final HttpStatus status;

    public Problem(HttpStatus status, String message) {
        super(message);
        this.status = status;
    }

    public static Problem badRequest(String message) {
        return new Problem(HttpStatus.BAD_REQUEST, message);
    }

    public static Problem forbidden(String message) {
        return new Problem(HttpStatus.FORBIDDEN, message);
    }

    public static Problem notFound(String message) {
        return new Problem(HttpStatus.NOT_FOUND, message);
    }

    public HttpStatus status() {
        return status;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
