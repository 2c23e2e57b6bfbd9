package org.apache.storm.policy;

import io.gale.config.Settings;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Spins at first, then parks as briefly as it can, then sleeps: {@code topology.spout.wait.progressive.*}. */
public class WaitStrategyProgressive implements IWaitStrategy {
    private int spins;
    private int parks;
    private long sleepMillis;

    @Override
    public void prepare(Map<String, Object> conf, WaitSituation waitSituation) {
        Settings settings = new Settings(conf);
        String prefix = waitSituation.prefix() + "progressive.";
        spins = settings.integer(prefix + "level1.count");
        parks = settings.integer(prefix + "level2.count");
        sleepMillis = (long) settings.decimal(prefix + "level3.sleep.millis");
    }

    @Override
    public int idle(int idleCounter) throws InterruptedException {
        if (idleCounter < spins) {
            Thread.onSpinWait();
        } else if (idleCounter - spins < parks) {
            LockSupport.parkNanos(1);
        } else {
            Thread.sleep(sleepMillis);
            return idleCounter;
        }
        return idleCounter + 1;
    }
}
