package io.gale.nimbus;

import io.gale.cluster.AwakeClock;
import java.util.function.LongSupplier;
import org.apache.storm.utils.Time;

/**
 * The two times that a leader goes by, in milliseconds.
 *
 * @param wall for what is stored, and so must mean the same to the next leader. A test may simulate it
 * @param awake for waiting on others; see {@link AwakeClock}
 */
record Clocks(LongSupplier wall, LongSupplier awake) {
    static Clocks system() {
        return new Clocks(Time::currentTimeMillis, new AwakeClock()::millis);
    }

    long wallMillis() {
        return wall.getAsLong();
    }

    long awakeMillis() {
        return awake.getAsLong();
    }
}
