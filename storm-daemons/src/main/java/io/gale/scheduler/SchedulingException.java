package io.gale.scheduler;

import org.jspecify.annotations.Nullable;

/** The scheduler threw, hung or broke a rule. The message is one line, fit to show as a topology's status. */
public final class SchedulingException extends Exception {
    private static final long serialVersionUID = 1L;

    SchedulingException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
