package org.apache.storm.utils;

/** None of the hosts in {@code nimbus.seeds} led to a Nimbus that is the leader. */
public class NimbusLeaderNotFoundException extends RuntimeException {
    private static final long serialVersionUID = 8080457505756029117L;

    public NimbusLeaderNotFoundException() {}

    public NimbusLeaderNotFoundException(String message) {
        super(message);
    }

    public NimbusLeaderNotFoundException(String message, Throwable cause) {
        super(message, cause);
    }

    public NimbusLeaderNotFoundException(Throwable cause) {
        super(cause);
    }
}
