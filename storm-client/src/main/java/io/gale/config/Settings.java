package io.gale.config;

import io.gale.text.Json;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * A typed view of a map of settings. A value of the wrong type is a {@link ConfigException} that names the key.
 *
 * <p>A null value counts as unset. The methods that take a fallback or return an optional look at the map alone; the
 * others turn to Gale's default for the key.
 */
public final class Settings {
    private final Map<String, ?> values;

    public Settings(Map<String, ?> values) {
        this.values = values;
    }

    public int integer(String key) {
        return ((Number) required(key, ValueType.INTEGER)).intValue();
    }

    public int integer(String key, int fallback) {
        return optionalInteger(key).orElse(fallback);
    }

    public OptionalInt optionalInteger(String key) {
        return own(key, ValueType.INTEGER).stream()
                .mapToInt(value -> ((Number) value).intValue())
                .findAny();
    }

    public long longValue(String key) {
        return ((Number) required(key, ValueType.LONG)).longValue();
    }

    public long longValue(String key, long fallback) {
        return optionalLong(key).orElse(fallback);
    }

    private OptionalLong optionalLong(String key) {
        return own(key, ValueType.LONG).stream()
                .mapToLong(value -> ((Number) value).longValue())
                .findAny();
    }

    public double decimal(String key) {
        return ((Number) required(key, ValueType.NUMBER)).doubleValue();
    }

    public double decimal(String key, double fallback) {
        return optionalDecimal(key).orElse(fallback);
    }

    private OptionalDouble optionalDecimal(String key) {
        return own(key, ValueType.NUMBER).stream()
                .mapToDouble(value -> ((Number) value).doubleValue())
                .findAny();
    }

    /** False if it is unset and has no default. */
    public boolean flag(String key) {
        return (Boolean) ownOrDefault(key, ValueType.FLAG).orElse(false);
    }

    public boolean flag(String key, boolean fallback) {
        return (Boolean) own(key, ValueType.FLAG).orElse(fallback);
    }

    public String text(String key) {
        return (String) required(key, ValueType.TEXT);
    }

    public String text(String key, String fallback) {
        return optionalText(key).orElse(fallback);
    }

    public Optional<String> optionalText(String key) {
        return own(key, ValueType.TEXT).map(String.class::cast);
    }

    /** A lone text is a list of one. Empty if it is unset and has no default. */
    public List<String> texts(String key) {
        Object value = ownOrDefault(key, ValueType.TEXT_OR_TEXTS).orElse(List.of());
        return items(value).stream().map(String.class::cast).toList();
    }

    /** A lone number is a list of one. Empty if it is unset and has no default. */
    public List<Integer> integers(String key) {
        Object value = ownOrDefault(key, ValueType.ANY).orElse(List.of());
        if (!items(value).stream().allMatch(ValueType.INTEGER::accepts)) {
            throw ConfigException.wrongValue(key, "a list of whole numbers", value);
        }
        return items(value).stream().map(item -> ((Number) item).intValue()).toList();
    }

    /** Empty if it is unset and has no default. */
    @SuppressWarnings("unchecked") // ValueType.MAP has checked the keys
    public Map<String, Object> map(String key) {
        return (Map<String, Object>) ownOrDefault(key, ValueType.MAP).orElse(Map.of());
    }

    /** The entries of a list of plug-ins, each of which has a {@link Plugins#CLASS}. Empty if it is unset. */
    @SuppressWarnings("unchecked") // ValueType.PLUGINS has checked them
    public List<Map<String, Object>> plugins(String key) {
        return List.copyOf(
                (Collection<Map<String, Object>>) own(key, ValueType.PLUGINS).orElse(List.of()));
    }

    /** Storm reads "5" as 5 wherever nothing has checked the type first, as in a component's own settings. */
    static Object typed(String key, ValueType type, Object value) {
        Object unquoted = value instanceof String text && !type.accepts(text) ? Json.parseOrText(text) : null;
        return unquoted instanceof Number && type.accepts(unquoted) ? unquoted : type.check(key, value);
    }

    private Optional<Object> own(String key, ValueType type) {
        return Optional.ofNullable(values.get(key)).map(value -> typed(key, type, value));
    }

    private Optional<Object> ownOrDefault(String key, ValueType type) {
        return own(key, type).or(() -> Setting.named(key).map(Setting::defaultValue));
    }

    private Object required(String key, ValueType type) {
        return ownOrDefault(key, type).orElseThrow(() -> new ConfigException("The setting " + key + " must be set"));
    }

    private static Collection<?> items(Object value) {
        return value instanceof Collection<?> items ? items : List.of(value);
    }
}
