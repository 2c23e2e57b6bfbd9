package io.gale.config;

import io.gale.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One row of the table in the resource {@code settings.txt}. */
record Setting(String key, ValueType type, Effect effect, Scope scope, Optional<String> defaultJson) {
    private static final Map<String, Setting> TABLE = readTable();

    /** What Gale does about a setting. */
    enum Effect {
        /** Acts on it. */
        USED,
        /** Says nothing: it paces something that Gale does at once, or it is not the user's doing. */
        ACCEPTED,
        /** Names it in a warning. */
        IGNORED,
        /** Stops: it asks for protection that Gale cannot give. */
        REFUSED
    }

    /** Whether one component may have a value of its own. */
    enum Scope {
        /** It may not. */
        GLOBAL,
        /** It may, and {@code open} or {@code prepare} sees it. */
        COMPONENT,
        /** It may, but only submitting and scheduling read it. */
        SUBMIT
    }

    static Collection<Setting> all() {
        return TABLE.values();
    }

    static Optional<Setting> named(String key) {
        return Optional.ofNullable(TABLE.get(key));
    }

    static boolean has(String key, Effect effect) {
        return named(key).filter(setting -> setting.effect == effect).isPresent();
    }

    /** A fresh copy, since users change the lists and maps that they are given. */
    @Nullable
    Object defaultValue() {
        return defaultJson.map(Json::parse).orElse(null);
    }

    /** Whether the value asks for anything beyond what leaving the setting alone gives. */
    boolean isChangedBy(@Nullable Object value) {
        Object standard = defaultValue();
        if (value instanceof Number number && standard instanceof Number standardNumber) {
            return number.doubleValue() != standardNumber.doubleValue();
        }
        return value != null && !value.equals(standard) && !(standard == null && isOff(value));
    }

    private static boolean isOff(Object value) {
        return value.equals(false)
                || value.equals("")
                || (value instanceof Collection<?> items && items.isEmpty())
                || (value instanceof Map<?, ?> map && map.isEmpty());
    }

    private static Map<String, Setting> readTable() {
        try (InputStream in = Objects.requireNonNull(Setting.class.getResourceAsStream("settings.txt"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(Setting::parse)
                    .collect(Collectors.toMap(Setting::key, setting -> setting));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Setting parse(String row) {
        String[] cells = row.strip().split(" +", 5);
        return new Setting(
                cells[0],
                ValueType.valueOf(cells[1].toUpperCase(Locale.ROOT)),
                Effect.valueOf(cells[2].toUpperCase(Locale.ROOT)),
                Scope.valueOf(cells[3].toUpperCase(Locale.ROOT)),
                cells.length > 4 ? Optional.of(cells[4]) : Optional.empty());
    }
}
