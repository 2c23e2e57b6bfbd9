package io.gale.text;

import io.gale.shaded.gson.Strictness;
import io.gale.shaded.gson.stream.JsonReader;
import io.gale.shaded.gson.stream.JsonToken;
import io.gale.shaded.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * JSON to and from mutable maps, lists and scalars.
 *
 * <p>Topologies cast the numbers in their settings, so these get the types that Storm gives them: a whole number is the
 * first of Integer, Long and BigInteger that holds it; any other is a Double, or a BigDecimal if it is long.
 */
public final class Json {
    private static final int MAX_DEPTH = 200;
    private static final int LONGEST_DOUBLE = 18;
    private static final int MAX_SCALE = 10_000;
    private static final Pattern WHOLE = Pattern.compile("-?\\d+");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d*)?([eE][+-]?\\d{1,9})?");

    private Json() {}

    /** One line of JSON. Arrays become lists, NaN and the infinities null, and objects of other kinds their text. */
    public static String write(@Nullable Object value) {
        StringWriter text = new StringWriter();
        try {
            write(new JsonWriter(text), value, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /**
     * Reads one value. Names and strings may lack their quotes.
     *
     * @throws IllegalArgumentException if the text is not JSON
     */
    public static @Nullable Object parse(String text) {
        JsonReader in = new JsonReader(new StringReader(text));
        in.setStrictness(Strictness.LENIENT);
        in.setNestingLimit(MAX_DEPTH);
        try {
            Object value = read(in);
            if (in.peek() != JsonToken.END_DOCUMENT) {
                throw new IllegalArgumentException("Not valid JSON: there is more after the first value");
            }
            return value;
        } catch (IOException e) {
            // Gson's later lines are links to its own manual.
            String problem = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new IllegalArgumentException("Not valid JSON: " + problem, e);
        }
    }

    /**
     * Reads an object, whose values may be null.
     *
     * @throws IllegalArgumentException if the text is anything else
     */
    @SuppressWarnings("unchecked") // read() makes no other kind of map
    public static Map<String, Object> parseObject(String text) {
        if (parse(text) instanceof Map<?, ?> object) {
            return (Map<String, Object>) object;
        }
        throw new IllegalArgumentException("Expected a JSON object, such as {\"key\": 1}");
    }

    /** What someone typed as a value: a number, true, false, null, a list, a map or a quoted string; else the text. */
    public static @Nullable Object parseOrText(String text) {
        String bare = text.strip();
        try {
            if (NUMBER.matcher(bare).matches()) {
                return number(bare);
            }
            boolean opensJson = !bare.isEmpty() && "[{\"'".indexOf(bare.charAt(0)) >= 0;
            return opensJson || List.of("true", "false", "null").contains(bare) ? parse(bare) : text;
        } catch (IllegalArgumentException notJson) {
            return text;
        }
    }

    /** Whether writing and reading give the value back. Integer and Long count as one type; so do List and Set. */
    public static boolean survives(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream().allMatch(e -> e.getKey() instanceof String && survives(e.getValue()));
        }
        if (value instanceof Collection<?> items) {
            return items.stream().allMatch(Json::survives);
        }
        if (value instanceof Float number) {
            return parse(write(number)) instanceof Double read && read == number.doubleValue();
        }
        return value == null || value instanceof Long || value.equals(parse(write(value)));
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
            boolean floating = number instanceof Double || number instanceof Float;
            out.value(floating && !Double.isFinite(number.doubleValue()) ? null : number);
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
            out.beginArray();
            for (int i = 0; i < Array.getLength(value); i++) {
                write(out, Array.get(value, i), depth + 1);
            }
            out.endArray();
        } else {
            out.value(value instanceof Enum<?> constant ? constant.name() : value.toString());
        }
    }

    private static @Nullable Object read(JsonReader in) throws IOException {
        return switch (in.peek()) {
            case BEGIN_OBJECT -> readObject(in);
            case BEGIN_ARRAY -> readList(in);
            case NUMBER -> number(in.nextString());
            case BOOLEAN -> in.nextBoolean();
            case NULL -> {
                in.nextNull();
                yield null;
            }
            default -> in.nextString();
        };
    }

    private static Map<String, @Nullable Object> readObject(JsonReader in) throws IOException {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        in.beginObject();
        while (in.hasNext()) {
            object.put(in.nextName(), read(in));
        }
        in.endObject();
        return object;
    }

    private static List<@Nullable Object> readList(JsonReader in) throws IOException {
        List<@Nullable Object> list = new ArrayList<>();
        in.beginArray();
        while (in.hasNext()) {
            list.add(read(in));
        }
        in.endArray();
        return list;
    }

    private static Number number(String text) {
        if (!WHOLE.matcher(text).matches()) {
            return text.length() > LONGEST_DOUBLE ? decimal(text) : Double.valueOf(text);
        }
        BigInteger whole = new BigInteger(text);
        if (whole.bitLength() < Integer.SIZE) {
            return whole.intValue();
        }
        return whole.bitLength() < Long.SIZE ? Long.valueOf(whole.longValue()) : whole;
    }

    /** Rounding a number such as 1.0e999999999 would write out all of its digits. */
    private static BigDecimal decimal(String text) {
        BigDecimal number = new BigDecimal(text);
        if (number.scale() > MAX_SCALE || number.scale() < -MAX_SCALE) {
            throw new IllegalArgumentException("The exponent of the number " + text + " is beyond " + MAX_SCALE);
        }
        return number;
    }
}
