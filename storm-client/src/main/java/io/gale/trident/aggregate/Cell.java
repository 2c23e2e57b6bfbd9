package io.gale.trident.aggregate;

import org.jspecify.annotations.Nullable;

/** The one value that a combiner or reducer has so far. */
final class Cell<T> {
    @Nullable
    T value;

    Cell(@Nullable T value) {
        this.value = value;
    }
}
