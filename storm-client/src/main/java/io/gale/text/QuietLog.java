package io.gale.text;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.slf4j.Logger;

/** Warns of what a stranger can repeat at will: at most once a minute, with a count of the rest. Thread-safe. */
public final class QuietLog {
    private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Logger log;
    private final LongSupplier nanoClock;

    // Guarded by this.
    private long quietUntilNanos;
    private long leftOut;

    /** The first warning is logged at once. */
    public QuietLog(Logger log, LongSupplier nanoClock) {
        this.log = log;
        this.nanoClock = nanoClock;
        quietUntilNanos = nanoClock.getAsLong();
    }

    /** Logs a warning, unless the last is less than a minute old. */
    public synchronized void warn(String message) {
        long now = nanoClock.getAsLong();
        if (now - quietUntilNanos < 0) {
            leftOut++;
            log.debug("{}", message);
            return;
        }
        log.warn("{}{}", message, leftOut == 0 ? "" : " (and " + leftOut + " more since the last such warning)");
        quietUntilNanos = now + QUIET_NANOS;
        leftOut = 0;
    }
}
