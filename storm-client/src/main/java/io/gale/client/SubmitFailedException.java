package io.gale.client;

import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Nimbus could not take a submit, or was lost during it. The message says it all: the caller's code is not at fault. */
public final class SubmitFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    SubmitFailedException(@Nullable String message, TException cause) {
        super(message, cause);
    }
}
