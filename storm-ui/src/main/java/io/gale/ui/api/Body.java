package io.gale.ui.api;

import io.gale.text.Json;
import io.gale.ui.http.Bodies;
import io.gale.ui.http.Problem;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A JSON object in a request. Whatever is amiss is a {@link Problem} that names the member. */
final class Body {
    private final String name;
    private final Map<?, ?> members;

    private Body(String name, Map<?, ?> members) {
        this.name = name;
        this.members = members;
    }

    /** Reads JSON under any Content-Type, since {@code curl -d} calls it a form. No body is an empty object. */
    static Body of(Context request) {
        String text = Bodies.textOf(request);
        try {
            return new Body("The body", text.isBlank() ? Map.of() : Json.parseObject(text));
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest("The body cannot be read. " + e.getMessage());
        }
    }

    /** Refuses other members, so that a misspelt one does not pass for a change that was made. */
    Body only(String... known) {
        for (String key : keys()) {
            if (!List.of(known).contains(key)) {
                throw Problem.badRequest(
                        name + " has the unknown member '" + key + "'. It takes " + List.of(known) + ".");
            }
        }
        return this;
    }

    List<String> keys() {
        return members.keySet().stream().map(String::valueOf).toList();
    }

    /** Returns an object that is empty if the member is absent or null. */
    Body object(String key) {
        Object value = members.get(key);
        if (value != null && !(value instanceof Map)) {
            throw wrong(key, "an object", value);
        }
        return new Body(key, value instanceof Map<?, ?> object ? object : Map.of());
    }

    @Nullable
    String text(String key) {
        Object value = members.get(key);
        if (value != null && !(value instanceof String)) {
            throw wrong(key, "text", value);
        }
        return (String) value;
    }

    OptionalInt count(String key, int least) {
        return count(key, members.get(key), least);
    }

    /** Reads a whole number, which may come in quotes. */
    static OptionalInt count(String key, @Nullable Object value, int least) {
        if (value == null) {
            return OptionalInt.empty();
        }
        if (!value.toString().matches("\\d{1,9}") || Integer.parseInt(value.toString()) < least) {
            throw wrong(key, "a whole number from " + least + " up", value);
        }
        return OptionalInt.of(Integer.parseInt(value.toString()));
    }

    private static Problem wrong(String key, String expected, Object value) {
        return Problem.badRequest(key + " must be " + expected + ", not " + Json.write(value) + ".");
    }
}
