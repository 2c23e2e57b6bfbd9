package org.apache.storm.utils;

import org.jspecify.annotations.Nullable;

/** A reference that any thread can read and replace. */
public class MutableObject {
    private @Nullable Object object;

    public MutableObject() {}

    public MutableObject(@Nullable Object object) {
        this.object = object;
    }

    public synchronized @Nullable Object getObject() {
        return object;
    }

    public synchronized void setObject(@Nullable Object object) {
        this.object = object;
    }
}
