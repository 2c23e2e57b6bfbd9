package io.gale.multilang;

import org.jspecify.annotations.Nullable;

/** A child has died, hung or broken the protocol. The message says which, with its exit code and last errors. */
final class ChildFailedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ChildFailedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
