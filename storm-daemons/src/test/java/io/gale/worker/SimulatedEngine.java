package io.gale.worker;

import io.gale.engine.EngineStatus;
import io.gale.engine.Placement;
import io.gale.engine.Steering;
import io.gale.engine.WorkerAddress;
import io.gale.simulation.Timeline;
import io.gale.topology.TaskRange;
import java.util.List;
import java.util.Map;

/** An engine without tuples. Connecting, draining and retiring each take it a moment. */
public final class SimulatedEngine implements Steering {
    private final Timeline timeline;
    private final WorkerAddress address;
    private Map<String, Object> conf;
    private long epoch = -1;
    private List<TaskRange> executors = List.of();
    private boolean active;
    private boolean paused;
    private long connectedAt;
    private long drainedAt;
    private long retiredAt;
    private long stuckUntil;

    SimulatedEngine(Timeline timeline, WorkerAddress address, Map<String, Object> conf, Placement first) {
        this.timeline = timeline;
        this.address = address;
        this.conf = conf;
        place(first);
    }

    @Override
    public void setActive(boolean next) {
        active = next;
    }

    @Override
    public void prepare(Placement next) {
        connectedAt = soon();
    }

    @Override
    public void pause() {
        if (!paused) {
            paused = true;
            drainedAt = soon();
        }
    }

    @Override
    public void place(Placement next) {
        if (next.epoch() > epoch) {
            epoch = next.epoch();
            executors = next.executorsOf(address);
            retiredAt = soon();
        }
    }

    @Override
    public void resume() {
        paused = false;
    }

    @Override
    public void reconfigure(Map<String, Object> topologyConf) {
        conf = topologyConf;
    }

    public EngineStatus status() {
        long now = timeline.now();
        boolean quiet = now >= stuckUntil && (executors.isEmpty() || (paused && now >= drainedAt));
        return new EngineStatus(epoch, now >= connectedAt, quiet, quiet ? drainedAt : now, now < retiredAt);
    }

    public List<TaskRange> executors() {
        return executors;
    }

    public Map<String, Object> conf() {
        return conf;
    }

    public boolean isActive() {
        return active;
    }

    public boolean isPaused() {
        return paused;
    }

    /** A bolt does not return, so nothing drains. */
    public void stickFor(long millis) {
        stuckUntil = timeline.now() + millis;
    }

    private long soon() {
        return timeline.now() + timeline.between(1, 150);
    }
}
