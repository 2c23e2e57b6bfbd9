package io.gale.testing;

import java.io.Serializable;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.lambda.SerializableSupplier;

/**
 * A value that all serialized copies of a spout or bolt share with the test that made it, as long as they are in one
 * JVM. It is kept until {@link #discard}.
 */
public final class Shared<T> implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Map<UUID, Object> VALUES = new ConcurrentHashMap<>();

    private final UUID id = UUID.randomUUID();
    private final SerializableSupplier<T> initial;

    /** The value is made on first use, and must be thread-safe. */
    public Shared(SerializableSupplier<T> initial) {
        this.initial = initial;
    }

    @SuppressWarnings("unchecked") // Only copies of this object know its id.
    public T get() {
        return (T) VALUES.computeIfAbsent(id, unused -> initial.get());
    }

    /** Frees the value. The next use makes a new one. */
    public void discard() {
        VALUES.remove(id);
    }
}
