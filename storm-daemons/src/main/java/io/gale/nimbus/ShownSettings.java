package io.gale.nimbus;

import io.gale.text.Json;
import io.gale.text.Secrets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Settings as JSON for clients, with the secrets of Nimbus's own hidden. Thread-safe. */
final class ShownSettings {
    private final Map<String, Object> own;
    private final Map<String, @Nullable Object> hidden;

    ShownSettings(Map<String, Object> nimbusConf) {
        // By way of JSON, as a topology's have come, so that equal values have equal types.
        own = Json.parseObject(Json.write(nimbusConf));
        hidden = Secrets.hideIn(own);
    }

    String ofNimbus() {
        return Json.write(hidden);
    }

    /** A topology inherits Nimbus's settings, and so its secrets. What was submitted comes back as it is. */
    String ofTopology(Map<String, Object> conf) {
        Map<String, @Nullable Object> shown = new HashMap<>(conf);
        shown.replaceAll((key, value) -> Objects.equals(value, own.get(key)) ? hidden.get(key) : value);
        return Json.write(shown);
    }
}
