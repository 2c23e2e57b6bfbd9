package org.apache.storm.topology;

/** A {@link FailedException} that is also kept among the component's errors. */
public class ReportedFailedException extends FailedException {
    private static final long serialVersionUID = 165228267264978890L;

    public ReportedFailedException() {}

    public ReportedFailedException(String message) {
        super(message);
    }

    public ReportedFailedException(String message, Throwable cause) {
        super(message, cause);
    }

    public ReportedFailedException(Throwable cause) {
        super(cause);
    }
}
