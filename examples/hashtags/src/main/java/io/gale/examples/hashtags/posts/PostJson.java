package io.gale.examples.hashtags.posts;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads one line of a {@link PostFile}. */
final class PostJson {
    static final String EXAMPLE = "{\"text\": \"Hello #world\", \"lat\": 51.5, \"lon\": -0.1}";

    private static final Gson GSON =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");

    private PostJson() {}

    /** @throws IllegalArgumentException whose message ends a sentence that starts with "Line 7" */
    static Post parse(String line) {
        JsonObject json;
        try {
            json = GSON.fromJson(line, JsonObject.class);
        } catch (JsonParseException e) {
            throw new IllegalArgumentException("is not a JSON object", e);
        }
        return new Post(
                field(json, "text").orElseThrow(() -> new IllegalArgumentException("has no \"text\"")),
                degrees(json, 90, "lat", "latitude"),
                degrees(json, 180, "lon", "lng", "longitude"),
                field(json, "place").orElse(""));
    }

    private static double degrees(JsonObject json, int limit, String... names) {
        String text = field(json, names)
                .orElseThrow(() -> new IllegalArgumentException("has no \"" + names[0] + "\""))
                .strip();
        if (!NUMBER.matcher(text).matches() || Math.abs(Double.parseDouble(text)) > limit) {
            throw new IllegalArgumentException("has %.40s as \"%s\", which is not a number from -%s to %s"
                    .formatted(GSON.toJson(text), names[0], limit, limit));
        }
        return Double.parseDouble(text);
    }

    /** The text of a string or a number under any of these names, in any case. */
    private static Optional<String> field(JsonObject json, String... names) {
        for (String name : names) {
            for (Map.Entry<String, JsonElement> field : json.entrySet()) {
                if (field.getKey().equalsIgnoreCase(name) && field.getValue().isJsonPrimitive()) {
                    return Optional.of(field.getValue().getAsString());
                }
            }
        }
        return Optional.empty();
    }
}
