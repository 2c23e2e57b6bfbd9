package io.gale.worker;

import io.gale.cluster.Assignment;
import io.gale.cluster.Directive;
import io.gale.cluster.Handover;
import io.gale.cluster.Handover.Step;
import io.gale.cluster.Shape;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerStatus.FinishedStep;
import io.gale.engine.EngineStatus;
import io.gale.engine.Placement;
import io.gale.engine.Steering;
import io.gale.engine.WorkerAddress;
import io.gale.topology.TaskRange;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings an engine to the state that a topology's record describes. It may have missed any of the records before, so it
 * goes by what it has done to the engine, and not by what came last.
 */
final class EngineDriver {
    private static final Logger LOG = LoggerFactory.getLogger(EngineDriver.class);

    /** A leader speaks every few seconds while it holds the spouts. After this much silence, none does. */
    private static final long UNLED_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final long NONE = -1;

    private final Steering engine;
    private final LongSupplier nanos;
    private final Map<String, Object> submittedConf;
    private @Nullable Directive followed;
    private Shape shape;
    private long epoch;

    /** The epoch that the engine has been prepared for and not resumed from. */
    private long prepared = NONE;

    private boolean paused;
    private long pauseEndsAtNanos;

    /** The engine has been started with the record's assignment, and with the settings of that shape. */
    EngineDriver(
            Steering engine, LongSupplier nanos, Map<String, Object> submittedConf, TopologyRecord first, Shape shape) {
        this.engine = engine;
        this.nanos = nanos;
        this.submittedConf = submittedConf;
        this.shape = shape;
        epoch = first.assignment().epoch();
    }

    static Placement placement(Assignment assignment) {
        Map<TaskRange, WorkerAddress> executors = new HashMap<>();
        assignment
                .byExecutor()
                .forEach((tasks, worker) -> executors.put(tasks, new WorkerAddress(worker.host(), worker.port())));
        return new Placement(assignment.epoch(), executors);
    }

    /** Takes the latest directive, which may be the one that it took last. */
    void follow(Directive directive) {
        if (followed == null || followed.isOlderThan(directive)) {
            boolean onlyAPoll = followed != null
                    && followed.topology().revision() == directive.topology().revision();
            if (!onlyAPoll || !paused) {
                reach(directive.topology());
            }
            followed = directive;
            pauseEndsAtNanos = nanos.getAsLong() + UNLED_NANOS;
        }
        endUnledPause();
    }

    private void reach(TopologyRecord topology) {
        Handover handover = topology.moving().orElse(null);
        Step step = handover == null ? Step.DONE : handover.step();
        if (!topology.active()) {
            engine.setActive(false);
        }
        if (handover != null && step == Step.SWITCH && epoch < handover.to().epoch()) {
            prepare(handover);
            pause();
        }
        boolean holds = handover != null && handover.to().epoch() == prepared && step != Step.RESUME;
        if (!holds && prepared != topology.assignment().epoch()) {
            resume(); // It was called off, and the engine must not take another placement for its end.
        }
        switchTo(topology);
        if (!holds) {
            resume();
        }
        if (handover != null && (step == Step.PREPARE || step == Step.PAUSE)) {
            prepare(handover);
            if (step == Step.PAUSE && !paused) {
                pause();
            }
        }
        if (topology.active()) {
            engine.setActive(true);
        }
    }

    /** Lets the spouts go on if Nimbus has gone away in the middle of a pause. */
    private void endUnledPause() {
        if (paused && nanos.getAsLong() - pauseEndsAtNanos > 0) {
            LOG.warn("Nimbus has not finished the handover to epoch {}. Going on without it.", prepared);
            resume();
        }
    }

    /** Returns the step of a directive that has been followed, if this worker's part of it is done. */
    @Nullable
    FinishedStep finished(Directive directive, EngineStatus status, boolean leaving) {
        return directive
                .topology()
                .moving()
                .filter(handover -> switch (handover.step()) {
                    case PREPARE -> status.connected();
                    case PAUSE -> paused && status.quiet();
                    case SWITCH -> !status.retiring();
                    case RESUME -> !leaving || (status.quiet() && !status.retiring());
                    case DONE, CALLED_OFF -> false;
                })
                .map(handover -> new FinishedStep(handover.to().epoch(), handover.step(), directive.poll()))
                .orElse(null);
    }

    private void switchTo(TopologyRecord topology) {
        if (!topology.shape().equals(shape)) {
            shape = topology.shape();
            engine.reconfigure(shape.applyTo(submittedConf));
        }
        if (topology.assignment().epoch() > epoch) {
            epoch = topology.assignment().epoch();
            engine.place(placement(topology.assignment()));
        }
    }

    private void prepare(Handover handover) {
        if (prepared != handover.to().epoch()) {
            prepared = handover.to().epoch();
            engine.prepare(placement(handover.to()));
        }
    }

    private void pause() {
        paused = true;
        engine.pause();
    }

    private void resume() {
        if (prepared != NONE) {
            prepared = NONE;
            paused = false;
            engine.resume();
        }
    }
}
