package io.gale.window;

import java.io.Serializable;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Lets a test and the serialized copies of its components reach one object. */
record Shared<T>(String key) implements Serializable {
    private static final Map<String, Object> OBJECTS = new ConcurrentHashMap<>();

    static <T> Shared<T> of(T object) {
        Shared<T> shared = new Shared<>(UUID.randomUUID().toString());
        OBJECTS.put(shared.key, object);
        return shared;
    }

    @SuppressWarnings("unchecked") // Only of() stores under this key.
    T get() {
        return (T) OBJECTS.get(key);
    }
}
