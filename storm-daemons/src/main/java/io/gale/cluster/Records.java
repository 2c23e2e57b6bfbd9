package io.gale.cluster;

import io.gale.format.NewerFormatException;
import io.gale.shaded.gson.Gson;
import io.gale.shaded.gson.GsonBuilder;
import io.gale.shaded.gson.JsonObject;
import io.gale.shaded.gson.JsonParseException;
import io.gale.shaded.gson.TypeAdapter;
import io.gale.shaded.gson.stream.JsonReader;
import io.gale.shaded.gson.stream.JsonWriter;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes this package's records as JSON, for the store and for messages alike.
 *
 * <p>The names of their components are the format. A reader skips names that it does not know, so a release may add a
 * primitive or {@link Nullable} component whose absence means something. Any other change needs a new {@link #FORMAT},
 * and a way to read the old.
 */
public final class Records {
    static final int FORMAT = 1;

    private static final Gson GSON = new GsonBuilder()
            .disableHtmlEscaping()
            .registerTypeHierarchyAdapter(ByteBuffer.class, new Base64Bytes().nullSafe())
            .create();

    private Records() {}

    /** Returns a record as a JSON object that also names its format. */
    public static String write(Record record) {
        JsonObject json = GSON.toJsonTree(record).getAsJsonObject();
        json.addProperty("format", FORMAT);
        return GSON.toJson(json);
    }

    /**
     * Reads what {@link #write} wrote.
     *
     * @throws IOException if it is malformed, or in the format of a later release
     */
    public static <R extends Record> R read(String text, Class<R> type) throws IOException {
        return read(text, type, "A " + type.getSimpleName());
    }

    /** Returns the record in a file, unless that is absent or torn. */
    public static <R extends Record> Optional<R> readIfWhole(Path file, Class<R> type) throws NewerFormatException {
        try {
            return Optional.of(read(Files.readString(file), type, "The file " + file));
        } catch (NewerFormatException e) {
            throw e;
        } catch (IOException absentOrTorn) {
            return Optional.empty();
        }
    }

    /** Reads a record that errors are to call by a name, which is the subject of their sentence. */
    public static <R extends Record> R read(String text, Class<R> type, String subject) throws IOException {
        try {
            JsonObject json = GSON.fromJson(text, JsonObject.class);
            if (json == null || !json.has("format")) {
                throw new JsonParseException("it names no format");
            }
            int format = json.get("format").getAsInt();
            if (format > FORMAT) {
                throw new NewerFormatException(subject, format, FORMAT);
            } else if (format < 1) {
                throw new JsonParseException("there is no format " + format);
            }
            R record = GSON.fromJson(json, type);
            requireWhole(record, type.getSimpleName());
            return record;
        } catch (RuntimeException | ReflectiveOperationException e) {
            throw new IOException(subject + " cannot be read: " + e.getMessage(), e);
        }
    }

    /** Gson leaves null whatever is absent, which would only fail later, on a thread that cannot refuse it. */
    private static void requireWhole(@Nullable Object value, String name) throws ReflectiveOperationException {
        if (value == null) {
            throw new JsonParseException("it lacks " + name);
        } else if (value instanceof Map<?, ?> map) {
            requireWhole(map.values(), name);
        } else if (value instanceof Collection<?> items) {
            for (Object item : items) {
                requireWhole(item, name);
            }
        } else if (value instanceof Record) {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                Object part = accessor.invoke(value);
                if (part != null || !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                    requireWhole(part, component.getName());
                }
            }
        }
    }

    private static final class Base64Bytes extends TypeAdapter<ByteBuffer> {
        @Override
        public void write(JsonWriter out, ByteBuffer bytes) throws IOException {
            byte[] copy = new byte[bytes.remaining()];
            bytes.duplicate().get(copy);
            out.value(Base64.getEncoder().encodeToString(copy));
        }

        @Override
        public ByteBuffer read(JsonReader in) throws IOException {
            return ByteBuffer.wrap(Base64.getDecoder().decode(in.nextString()));
        }
    }
}
