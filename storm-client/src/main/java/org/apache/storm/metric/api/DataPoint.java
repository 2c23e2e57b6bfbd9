package org.apache.storm.metric.api;

import org.jspecify.annotations.Nullable;

/** One figure of a cluster or of a supervisor. */
public class DataPoint {
    private final @Nullable String name;
    private final @Nullable Object value;

    public DataPoint() {
        this(null, null);
    }

    public DataPoint(@Nullable String name, @Nullable Object value) {
        this.name = name;
        this.value = value;
    }

    public @Nullable String getName() {
        return name;
    }

    public @Nullable Object getValue() {
        return value;
    }

    @Override
    public String toString() {
        return "[" + name + " = " + value + "]";
    }
}
