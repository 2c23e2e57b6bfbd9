package io.gale.simulation;

import java.util.ArrayList;
import java.util.List;

/** One process, from its start to its end. It does nothing once it has ended, and catches up when it thaws. */
public final class Life {
    /** As much of a stall as {@code AwakeClock} counts. */
    private static final long COUNTED_STALL_MILLIS = 2_000;

    private final Timeline timeline;
    private final String host;
    private final List<Runnable> backlog = new ArrayList<>();
    private boolean alive = true;
    private boolean frozen;
    private long uncountedMillis;

    public Life(Timeline timeline, String host) {
        this.timeline = timeline;
        this.host = host;
        uncountedMillis = timeline.now();
    }

    public String host() {
        return host;
    }

    public boolean isAlive() {
        return alive;
    }

    public boolean isAwake() {
        return alive && !frozen;
    }

    public long awakeMillis() {
        return timeline.now() - uncountedMillis;
    }

    public void run(Runnable task) {
        if (isAwake()) {
            task.run();
        } else if (alive) {
            backlog.add(task);
        }
    }

    public void after(long millis, Runnable task) {
        timeline.after(millis, () -> run(task));
    }

    public void every(long millis, Runnable task) {
        after(millis, () -> {
            task.run();
            every(millis, task);
        });
    }

    public void freezeFor(long millis) {
        if (!isAwake()) {
            return;
        }
        frozen = true;
        timeline.after(millis, () -> {
            frozen = false;
            uncountedMillis += Math.max(0, millis - COUNTED_STALL_MILLIS);
            backlog.forEach(task -> after(0, task));
            backlog.clear();
        });
    }

    public void end() {
        alive = false;
    }
}
