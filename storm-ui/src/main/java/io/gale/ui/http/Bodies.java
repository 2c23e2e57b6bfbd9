package io.gale.ui.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;

/** Reads what a request sends. A body that is broken is a {@link Problem} of its sender's, and nothing for the log. */
public final class Bodies {
    private Bodies() {}

    /** Returns the whole body, unless it is too long. */
    public static String textOf(Context request) {
        byte[] bytes = read(request, Guards.MAX_BODY_BYTES + 1);
        if (bytes.length > Guards.MAX_BODY_BYTES) {
            throw new Problem(
                    HttpStatus.CONTENT_TOO_LARGE, "The body may have " + Guards.MAX_BODY_BYTES + " bytes at most.");
        }
        return new String(bytes, UTF_8);
    }

    /** Returns so many bytes of the body at most, and leaves the rest unread. */
    public static String startOf(Context request, int maxBytes) {
        return new String(read(request, maxBytes), UTF_8);
    }

    private static byte[] read(Context request, int maxBytes) {
        try {
            return request.req().getInputStream().readNBytes(maxBytes);
        } catch (IOException e) {
            throw Problem.badRequest("The body is cut short, or its chunks are malformed. Send it again.");
        }
    }
}
