package org.apache.storm.utils;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A clock that tests can stop and move by hand, with {@link SimulatedTime}. Code that asks this class sees simulated time,
 * and so do the ticks, message timeouts and metrics of a worker that starts meanwhile.
 */
public class Time {
    private static volatile @Nullable Simulation simulation;

    /** Whether a {@link SimulatedTime} is open. */
    public static boolean isSimulating() {
        return simulation != null;
    }

    /** Sleeps until {@link #currentTimeMillis} has reached the target. */
    public static void sleepUntil(long targetTimeMs) throws InterruptedException {
        Simulation simulated = simulation;
        if (simulated != null) {
            simulated.sleepUntil(millisToNanos(targetTimeMs));
        } else {
            TimeUnit.MILLISECONDS.sleep(targetTimeMs - System.currentTimeMillis());
        }
    }

    /** Sleeps until {@link #nanoTime} has reached the target. */
    public static void sleepUntilNanos(long targetTimeNanos) throws InterruptedException {
        Simulation simulated = simulation;
        if (simulated != null) {
            simulated.sleepUntil(targetTimeNanos);
        } else {
            TimeUnit.NANOSECONDS.sleep(targetTimeNanos - System.nanoTime());
        }
    }

    /** Sleeps for some milliseconds. */
    public static void sleep(long ms) throws InterruptedException {
        Simulation simulated = simulation;
        if (simulated != null) {
            simulated.sleep(millisToNanos(ms));
        } else {
            TimeUnit.MILLISECONDS.sleep(ms);
        }
    }

    /** Parks for at most some nanoseconds. */
    public static void parkNanos(long nanos) throws InterruptedException {
        Simulation simulated = simulation;
        if (simulated != null) {
            simulated.sleep(nanos);
        } else {
            LockSupport.parkNanos(nanos);
        }
    }

    /** Sleeps for some seconds. */
    public static void sleepSecs(long secs) throws InterruptedException {
        sleep(TimeUnit.SECONDS.toMillis(secs));
    }

    /** Like {@link System#nanoTime}. */
    public static long nanoTime() {
        Simulation simulated = simulation;
        return simulated != null ? simulated.now() : System.nanoTime();
    }

    /** Like {@link System#currentTimeMillis}. */
    public static long currentTimeMillis() {
        Simulation simulated = simulation;
        return simulated != null ? nanosToMillis(simulated.now()) : System.currentTimeMillis();
    }

    /** Seconds since the epoch. */
    public static int currentTimeSecs() {
        return (int) (currentTimeMillis() / 1000);
    }

    /** The seconds that have passed since an earlier {@link #currentTimeSecs}. */
    public static int deltaSecs(int timeInSeconds) {
        return currentTimeSecs() - timeInSeconds;
    }

    /** The milliseconds that have passed since an earlier {@link #currentTimeMillis}. */
    public static long deltaMs(long timeInMilliseconds) {
        return currentTimeMillis() - timeInMilliseconds;
    }

    public static long nanosToMillis(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(nanos);
    }

    public static long millisToNanos(long millis) {
        return TimeUnit.MILLISECONDS.toNanos(millis);
    }

    public static long secsToMillis(int secs) {
        return TimeUnit.SECONDS.toMillis(secs);
    }

    public static long secsToMillisLong(double secs) {
        return (long) (1000 * secs);
    }

    /** Moves simulated time on by some milliseconds, and wakes those whose sleep is over. */
    public static void advanceTime(long ms) {
        advanceTimeNanos(millisToNanos(ms));
    }

    /** Moves simulated time on by some seconds. */
    public static void advanceTimeSecs(long secs) {
        advanceTimeNanos(TimeUnit.SECONDS.toNanos(secs));
    }

    /** Moves simulated time on by some nanoseconds. */
    public static void advanceTimeNanos(long nanos) {
        Simulation simulated = simulating();
        if (nanos < 0) {
            throw new IllegalArgumentException("Time cannot go back");
        }
        simulated.advance(nanos);
    }

    /** Whether the thread sleeps until a simulated time that has not come yet. */
    public static boolean isThreadWaiting(Thread thread) {
        return simulating().isWaiting(thread);
    }

    private static Simulation simulating() {
        Simulation simulated = simulation;
        if (simulated == null) {
            throw new IllegalStateException("Time is not simulated. Open a Time.SimulatedTime first.");
        }
        return simulated;
    }

    /** While it is open, time in this process starts from 0 and moves only when it is told to. */
    public static class SimulatedTime implements AutoCloseable {
        public SimulatedTime() {
            this(null);
        }

        /** With a step, in milliseconds, a sleeper moves the time on by itself, step by step, until its sleep is over. */
        public SimulatedTime(@Nullable Number advanceTimeMs) {
            replace(new Simulation(advanceTimeMs == null ? 0 : millisToNanos(advanceTimeMs.longValue())));
        }

        /** Returns to real time and wakes every sleeper. */
        @Override
        public void close() {
            replace(null);
        }

        private static synchronized void replace(@Nullable Simulation next) {
            Simulation previous = simulation;
            simulation = next;
            if (previous != null) {
                previous.end();
            }
        }
    }

    private static final class Simulation {
        private final long stepNanos;
        private final Map<Thread, Long> wakeTimes = new HashMap<>();
        private long now;
        private boolean ended;

        Simulation(long stepNanos) {
            this.stepNanos = stepNanos;
        }

        synchronized long now() {
            return now;
        }

        synchronized void advance(long nanos) {
            now += nanos;
            notifyAll();
        }

        synchronized void sleep(long nanos) throws InterruptedException {
            sleepUntil(now + Math.min(nanos, Long.MAX_VALUE - now));
        }

        synchronized void sleepUntil(long target) throws InterruptedException {
            wakeTimes.put(Thread.currentThread(), target);
            try {
                while (now < target && !ended) {
                    if (stepNanos > 0) {
                        advance(((target - now - 1) / stepNanos + 1) * stepNanos);
                    } else {
                        wait();
                    }
                }
            } finally {
                wakeTimes.remove(Thread.currentThread());
            }
        }

        synchronized boolean isWaiting(Thread thread) {
            return wakeTimes.getOrDefault(thread, now) > now;
        }

        synchronized void end() {
            ended = true;
            notifyAll();
        }
    }
}
