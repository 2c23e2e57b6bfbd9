package io.gale.drpc;

import io.gale.text.Json;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which request of which server a tuple belongs to. It travels as Storm's JSON text. */
public record ReturnInfo(String id, ServerAddress server) {
    /** The name of the field in which a {@code DRPCSpout} emits it. */
    public static final String FIELD = "return-info";

    /** Reads a tuple's value, if it is return info. */
    public static Optional<ReturnInfo> parse(@Nullable Object value) {
        try {
            if (value instanceof String text
                    && Json.parse(text) instanceof Map<?, ?> json
                    && json.get("id") instanceof String id
                    && json.get("host") instanceof String host
                    && json.get("port") instanceof Integer port
                    && port >= 0
                    && port <= 0xFFFF) {
                return Optional.of(new ReturnInfo(id, new ServerAddress(host, port)));
            }
            return Optional.empty();
        } catch (IllegalArgumentException notJson) {
            return Optional.empty();
        }
    }

    /** Returns the text that tuples carry. */
    public String toJson() {
        return Json.write(Map.of("id", id, "host", server.host(), "port", server.port()));
    }
}
