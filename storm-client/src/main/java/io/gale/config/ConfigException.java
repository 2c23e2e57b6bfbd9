package io.gale.config;

import io.gale.text.Json;
import io.gale.text.Secrets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A setting or a settings file is wrong. The message is one plain line, fit to be printed as it is. */
public class ConfigException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_QUOTE = 80;

    public ConfigException(String message) {
        super(message);
    }

    public ConfigException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    static ConfigException wrongValue(String key, String expected, Object value) {
        String quote = Json.write(Secrets.hideIn(Map.of(key, value)).get(key));
        if (quote.length() > LONGEST_QUOTE) {
            quote = quote.substring(0, LONGEST_QUOTE) + "...";
        }
        return new ConfigException("The setting " + key + " must be " + expected + ", not " + quote);
    }
}
