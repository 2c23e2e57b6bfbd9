package io.gale.trident.progress;

import io.gale.state.StateCodec;
import io.gale.trident.json.StoredJson;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * JSON turns a small Long into an Integer and a bean into a map, which a spout would meet at its first retry. So
 * metadata is also stored by Kryo. The JSON stays the truth: a copy is used only while it agrees with it.
 */
final class TypedCopies {
    private static final Logger LOG = LoggerFactory.getLogger(TypedCopies.class);

    private final Map<String, Object> conf;
    private @Nullable StateCodec codec;
    private boolean warned;

    TypedCopies(Map<String, Object> conf) {
        this.conf = conf;
    }

    /** Whether JSON gives the value back as it is. */
    static boolean isPlain(@Nullable Object value) {
        return value == null || value instanceof String || value instanceof Integer || value instanceof Boolean;
    }

    /** Null if JSON keeps the value's type, or Kryo cannot. */
    byte @Nullable [] write(@Nullable Object value) {
        if (value == null || isPlain(value)) {
            return null;
        }
        try {
            byte[] body = codec().write(value);
            return ByteBuffer.allocate(1 + body.length)
                    .put((byte) Documents.FORMAT)
                    .put(body)
                    .array();
        } catch (RuntimeException e) {
            warn("A " + value.getClass().getName() + " cannot be stored with its type", e);
            return null;
        }
    }

    /** The value in its own types if the copy still agrees with it, and else as JSON gave it. */
    @Nullable
    Object restore(String path, byte @Nullable [] copy, @Nullable Object fromJson) {
        if (copy == null || copy.length == 0) {
            return fromJson;
        }
        Documents.requireFormat(path, (int) copy[0]);
        try {
            Object typed = codec().read(Arrays.copyOfRange(copy, 1, copy.length));
            return Objects.equals(StoredJson.read(StoredJson.write(typed)), fromJson) ? typed : fromJson;
        } catch (RuntimeException | LinkageError e) {
            warn("The types in " + path + " cannot be read", e);
            return fromJson;
        }
    }

    /** That of states, since its bytes open in every later release, which those between workers need not. */
    private StateCodec codec() {
        if (codec == null) {
            codec = new StateCodec(conf, null);
        }
        return codec;
    }

    private void warn(String problem, Throwable cause) {
        if (!warned) {
            warned = true;
            LOG.warn(
                    "{}. After a retry or a restart the spout gets its metadata as JSON's maps, lists and numbers. {}",
                    problem,
                    cause.toString());
        }
    }
}
