package org.apache.storm.policy;

import io.gale.config.Settings;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Parks for the same time at every wait: {@code topology.spout.wait.park.microsec}. Zero spins. */
public class WaitStrategyPark implements IWaitStrategy {
    private long parkNanos;

    /** A strategy that takes its time from the settings. */
    public WaitStrategyPark() {}

    /** A strategy that needs no {@link #prepare}. */
    public WaitStrategyPark(long microsec) {
        parkNanos = TimeUnit.MICROSECONDS.toNanos(microsec);
    }

    @Override
    public void prepare(Map<String, Object> conf, WaitSituation waitSituation) {
        parkNanos = Math.round(1000 * new Settings(conf).decimal(waitSituation.prefix() + "park.microsec"));
    }

    @Override
    public int idle(int idleCounter) throws InterruptedException {
        if (parkNanos == 0) {
            return 1;
        }
        LockSupport.parkNanos(parkNanos);
        return idleCounter + 1;
    }
}
