package io.gale.engine.executor;

import java.util.concurrent.TimeUnit;

/** Whether a worker's spouts should run. The engine writes, then tells each executor to look. */
public final class RunState {
    /** Ticks would keep a topology from ever being quiet, but bolts that flush on them cannot wait for long. */
    private static final long TICKS_HELD_NANOS = TimeUnit.SECONDS.toNanos(5);

    private volatile boolean active;
    private volatile boolean paused;
    private volatile long pausedAtNanos;

    public void setActive(boolean active) {
        this.active = active;
    }

    public void setPaused(boolean paused) {
        if (paused && !this.paused) {
            pausedAtNanos = System.nanoTime();
        }
        this.paused = paused;
    }

    public boolean isPaused() {
        return paused;
    }

    boolean spoutsRun() {
        return active && !paused;
    }

    boolean holdsTicks() {
        return paused && System.nanoTime() - pausedAtNanos < TICKS_HELD_NANOS;
    }
}
