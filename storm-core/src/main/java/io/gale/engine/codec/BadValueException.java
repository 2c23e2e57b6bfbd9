package io.gale.engine.codec;

import io.gale.engine.tuple.Origin;

/** A value could not be written or read. It costs its own tuple and nothing more. */
public final class BadValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadValueException(String verb, String type, Origin origin, Throwable cause) {
        super(
                "Cannot " + verb + " a value of " + type + " on stream '" + origin.stream() + "' of component '"
                        + origin.component() + "', so its tuple is failed: " + reason(cause),
                cause);
    }

    private static String reason(Throwable cause) {
        return cause instanceof StackOverflowError
                        || String.valueOf(cause.getMessage()).startsWith("Max depth")
                ? "it refers to itself or is nested too deeply. Register a Kryo serializer for it."
                : cause.toString();
    }
}
