package org.apache.storm.multilang;

/** The child's output has ended. */
public class NoOutputException extends Exception {
    private static final long serialVersionUID = 2044255493490087788L;

    public NoOutputException() {}

    public NoOutputException(String message) {
        super(message);
    }

    public NoOutputException(String message, Throwable cause) {
        super(message, cause);
    }

    public NoOutputException(Throwable cause) {
        super(cause);
    }
}
