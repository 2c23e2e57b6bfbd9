package org.apache.storm.topology;

/** Thrown by a basic bolt to fail its input and carry on. */
public class FailedException extends RuntimeException {
    private static final long serialVersionUID = 5407551070339208673L;

    public FailedException() {}

    public FailedException(String message) {
        super(message);
    }

    public FailedException(String message, Throwable cause) {
        super(message, cause);
    }

    public FailedException(Throwable cause) {
        super(cause);
    }
}
