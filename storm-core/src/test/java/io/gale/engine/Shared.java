package io.gale.engine;

import java.io.Serializable;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Lets a component that the engine deserializes reach an object of the test. */
final class Shared<T> implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Map<UUID, Object> OBJECTS = new ConcurrentHashMap<>();

    private final UUID id = UUID.randomUUID();

    Shared(T object) {
        OBJECTS.put(id, object);
    }

    @SuppressWarnings("unchecked") // The constructor stored a T.
    T get() {
        return (T) OBJECTS.get(id);
    }

    static void forgetAll() {
        OBJECTS.clear();
    }
}
