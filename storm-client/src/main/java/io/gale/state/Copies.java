package io.gale.state;

import com.esotericsoftware.kryo.KryoException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Images for a state that never leaves memory. A value that cannot be serialized stands for itself. */
public final class Copies<K, V> implements Imaging<K, V, Object> {
    private static final Logger LOG = LoggerFactory.getLogger(Copies.class);

    private final StateCodec codec;
    private final Set<Class<?>> uncopied = new HashSet<>();

    @SuppressWarnings("ArrayRecordComponent") // Compared by content, below.
    private record Serialized(byte[] bytes) {}

    public Copies(StateCodec codec) {
        this.codec = codec;
    }

    @Override
    public Object image(K key, V value, @Nullable Object earlier) {
        if (Immutables.includes(value) || uncopied.contains(value.getClass())) {
            return value;
        }
        try {
            byte[] bytes = codec.write(value);
            return earlier instanceof Serialized same && Arrays.equals(same.bytes(), bytes)
                    ? same
                    : new Serialized(bytes);
        } catch (KryoException e) {
            uncopied.add(value.getClass());
            LOG.warn(
                    "A rollback will not undo changes inside a {}. {}",
                    value.getClass().getName(),
                    e.getMessage());
            return value;
        }
    }

    @Override
    @SuppressWarnings("unchecked") // It was made of a V.
    public V restore(Object image) {
        return (V) (image instanceof Serialized serialized ? codec.read(serialized.bytes()) : image);
    }
}
