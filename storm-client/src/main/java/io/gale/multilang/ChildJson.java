package io.gale.multilang;

import io.gale.shaded.gson.Strictness;
import io.gale.shaded.gson.stream.JsonWriter;
import io.gale.text.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** JSON as children speak it. Beyond {@link Json}, it carries every double unchanged, and the topology's own classes. */
public final class ChildJson {
    private static final int MAX_DEPTH = 200;
    private static final int DIGITS_OF_A_DOUBLE = 17;

    /** Valid JSON, which every parser rounds to infinity. */
    private static final String INFINITY = "1e999";

    /** The parser gives a bare word and a quoted one alike, so a bare NaN passes through it as this string. */
    private static final String NAN = UUID.randomUUID().toString();

    private static final Pattern STRING_OR_WORD = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|NaN|Infinity");
    private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}++");
    private static final HexFormat ESCAPES = HexFormat.of();

    private ChildJson() {}

    /** One line of ASCII, which a child reads rightly whatever its locale, and wherever its reads happen to end. */
    public static String write(@Nullable Object value) throws IOException {
        StringWriter text = new StringWriter();
        JsonWriter out = new JsonWriter(text);
        out.setStrictness(Strictness.LENIENT);
        write(out, value, 0);
        return NOT_ASCII.matcher(text.toString()).replaceAll(run -> Matcher.quoteReplacement(escape(run.group())));
    }

    /** Reads one value, with Python's {@code NaN} and {@code Infinity}. Throws as {@link Json#parse} does. */
    static @Nullable Object parse(String text) {
        String json = text;
        if (text.contains("NaN") || text.contains("Infinity")) {
            json = STRING_OR_WORD.matcher(text).replaceAll(token -> switch (token.group()) {
                case "NaN" -> '"' + NAN + '"';
                case "Infinity" -> INFINITY;
                default -> "$0";
            });
        }
        return restoreDoubles(Json.parse(json));
    }

    private static void write(JsonWriter out, @Nullable Object value, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("A value contains itself, or is nested over " + MAX_DEPTH + " deep");
        }
        if (value == null) {
            out.nullValue();
        } else if (value instanceof Boolean flag) {
            out.value(flag);
        } else if (value instanceof Number number) {
            out.jsonValue(number.toString().replace("Infinity", INFINITY));
        } else if (value instanceof Enum<?> constant) {
            out.value(constant.name());
        } else if (value instanceof Map<?, ?> map) {
            out.beginObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(out.name(String.valueOf(entry.getKey())), entry.getValue(), depth + 1);
            }
            out.endObject();
        } else if (value instanceof Collection<?> items) {
            out.beginArray();
            for (Object item : items) {
                write(out, item, depth + 1);
            }
            out.endArray();
        } else if (value.getClass().isArray()) {
            write(
                    out,
                    IntStream.range(0, Array.getLength(value))
                            .mapToObj(i -> Array.get(value, i))
                            .toList(),
                    depth);
        } else if (value instanceof CharSequence || !Beans.hasProperties(value.getClass())) {
            out.value(value.toString());
        } else {
            write(out, Beans.properties(value), depth);
        }
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        text.chars().forEach(unit -> escaped.append("\\u").append(ESCAPES.toHexDigits((char) unit)));
        return escaped.toString();
    }

    /** A child prints a double with up to 17 digits, which {@link Json} would take for a BigDecimal now and then. */
    @SuppressWarnings("unchecked") // Json makes mutable lists and maps of objects.
    private static @Nullable Object restoreDoubles(@Nullable Object value) {
        if (value instanceof List<?> list) {
            ((List<@Nullable Object>) list).replaceAll(ChildJson::restoreDoubles);
        } else if (value instanceof Map<?, ?> map) {
            ((Map<String, @Nullable Object>) map).replaceAll((key, item) -> restoreDoubles(item));
        } else if (value instanceof BigDecimal decimal && decimal.precision() <= DIGITS_OF_A_DOUBLE) {
            return Double.valueOf(decimal.toString());
        }
        return NAN.equals(value) ? Double.valueOf(Double.NaN) : value;
    }
}
