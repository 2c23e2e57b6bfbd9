package io.gale.config;

import java.util.Collection;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the value of a setting may be. Null is always allowed, and means that the setting is not set. */
enum ValueType {
    ANY("anything"),
    FLAG("true or false"),
    TEXT("text"),
    TEXTS("a list of texts, such as [\"a\", \"b\"]"),
    TEXT_OR_TEXTS("text or a list of texts"),
    CLASS("the name of a class"),
    CLASSES("a list of class names"),
    INTEGER("a whole number of at most " + Integer.MAX_VALUE),
    COUNT("a whole number from 0 to " + Integer.MAX_VALUE),
    POSITIVE("a whole number from 1 to " + Integer.MAX_VALUE),
    LONG("a whole number"),
    NUMBER("a number"),
    AMOUNT("a number, 0 or more"),
    PORT("a port number from 0 to 65535"),
    PORTS("a list of port numbers, such as [6700, 6701]"),
    MAP("a map"),
    TEXT_MAP("a map of names to texts"),
    NUMBER_MAP("a map of names to numbers"),
    KRYO_CLASSES("a list of class names and of maps from class name to serializer name"),
    PLUGINS("a list of maps, each with a `class`");

    private final String description;

    ValueType(String description) {
        this.description = description;
    }

    /** Returns the value if it is of this type. */
    Object check(String key, Object value) {
        if (!accepts(value)) {
            throw ConfigException.wrongValue(key, description, value);
        }
        return value;
    }

    boolean accepts(@Nullable Object value) {
        return switch (this) {
            case ANY -> true;
            case FLAG -> value instanceof Boolean;
            case TEXT, CLASS -> value instanceof String;
            case TEXTS, CLASSES -> isListOf(value, TEXT::accepts);
            case TEXT_OR_TEXTS -> TEXT.accepts(value) || TEXTS.accepts(value);
            case INTEGER -> isWhole(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case COUNT -> isWhole(value, 0, Integer.MAX_VALUE);
            case POSITIVE -> isWhole(value, 1, Integer.MAX_VALUE);
            case LONG -> isWhole(value, Long.MIN_VALUE, Long.MAX_VALUE);
            case NUMBER -> value instanceof Number number && Double.isFinite(number.doubleValue());
            case AMOUNT -> value instanceof Number number && NUMBER.accepts(number) && number.doubleValue() >= 0;
            case PORT -> isWhole(value, 0, 65_535);
            case PORTS -> isListOf(value, PORT::accepts);
            case MAP -> isMapOf(value, ANY::accepts);
            case TEXT_MAP -> isMapOf(value, TEXT::accepts);
            case NUMBER_MAP -> isMapOf(value, NUMBER::accepts);
            case KRYO_CLASSES ->
                namesSerializers(value) || isListOf(value, item -> TEXT.accepts(item) || namesSerializers(item));
            case PLUGINS ->
                isListOf(value, item -> item instanceof Map<?, ?> map && TEXT.accepts(map.get(Plugins.CLASS)));
        };
    }

    private static boolean isWhole(@Nullable Object value, long min, long max) {
        return value instanceof Number number
                && (double) number.longValue() == number.doubleValue()
                && number.longValue() >= min
                && number.longValue() <= max;
    }

    private static boolean isListOf(@Nullable Object value, Predicate<@Nullable Object> item) {
        return value instanceof Collection<?> items && items.stream().allMatch(item);
    }

    private static boolean isMapOf(@Nullable Object value, Predicate<@Nullable Object> item) {
        return value instanceof Map<?, ?> map && isListOf(map.keySet(), TEXT::accepts) && isListOf(map.values(), item);
    }

    private static boolean namesSerializers(@Nullable Object value) {
        return isMapOf(value, serializer -> serializer == null || serializer instanceof String);
    }
}
