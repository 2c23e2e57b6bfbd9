package io.gale.ui.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.text.Json;
import io.javalin.http.Context;

/** Replies for programs. */
public final class Replies {
    private Replies() {}

    /** Answers with maps, lists and scalars as JSON. */
    public static void json(Context request, Object value) {
        request.contentType("application/json;charset=utf-8")
                .result(Json.write(value).getBytes(UTF_8));
    }
}
