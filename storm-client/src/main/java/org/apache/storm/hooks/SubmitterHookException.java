package org.apache.storm.hooks;

/** A hook failed after its topology had been submitted. */
public class SubmitterHookException extends RuntimeException {
    private static final long serialVersionUID = 8581873701730899496L;

    public SubmitterHookException() {}

    public SubmitterHookException(String message) {
        super(message);
    }

    public SubmitterHookException(String message, Throwable cause) {
        super(message, cause);
    }

    public SubmitterHookException(Throwable cause) {
        super(cause);
    }
}
