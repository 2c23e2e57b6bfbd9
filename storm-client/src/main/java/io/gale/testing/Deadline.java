package io.gale.testing;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The end of a test's patience, by the real clock. */
public final class Deadline {
    /** How long a test waits unless it says otherwise: 10 s, or the variable {@code STORM_TEST_TIMEOUT_MS}. */
    public static final int DEFAULT_MILLIS =
            Integer.parseInt(System.getenv().getOrDefault("STORM_TEST_TIMEOUT_MS", "10000"));

    private static final long POLL_MILLIS = 2;

    private final long millis;
    private final long startNanos = System.nanoTime();

    /** Ends so many milliseconds from now. */
    public Deadline(long millis) {
        this.millis = millis;
    }

    /** The milliseconds that are left, which may be negative. */
    public long remainingMillis() {
        return millis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    /** Throws an {@link AssertionError} that says what is awaited, if the time is up. */
    public void check(Supplier<String> awaited) {
        if (remainingMillis() < 0) {
            throw new AssertionError("Test timed out (" + millis + "ms) waiting for " + awaited.get());
        }
    }

    /** Like {@link #check}, and then lets other threads get on for a moment. */
    public void pause(Supplier<String> awaited) throws InterruptedException {
        check(awaited);
        Thread.sleep(POLL_MILLIS);
    }
}
