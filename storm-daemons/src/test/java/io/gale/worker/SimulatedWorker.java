package io.gale.worker;

import static io.gale.simulation.Invariant.NO_PAUSE_OUTLASTS_ITS_LEADER;

import io.gale.cluster.Directive;
import io.gale.cluster.Orders;
import io.gale.cluster.Shape;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerReport;
import io.gale.cluster.WorkerStatus;
import io.gale.cluster.WorkerStatus.FinishedStep;
import io.gale.engine.EngineStatus;
import io.gale.engine.WorkerAddress;
import io.gale.simulation.Life;
import io.gale.simulation.World;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A worker's process: the real {@link EngineDriver}, called as {@link Worker} calls it, on a modelled engine. */
public final class SimulatedWorker {
    private static final long SUPERVISOR_AWAY_MILLIS = 3_000;
    private static final long LONGEST_UNLED_PAUSE_MILLIS = 12_000;

    private final World world;
    private final WorkerLaunch launch;
    private final Parent parent;
    private final Life life;
    private Directive latest;
    private long directedAt;
    private SimulatedEngine engine;
    private EngineDriver driver;
    private FinishedStep reported;
    private long answeredAt;
    private boolean looking;
    private boolean callingNimbus;

    /** The machine that it runs on. */
    public interface Parent {
        /** Returns false if no supervisor answers. */
        boolean deliver(SimulatedWorker worker, WorkerReport report);

        void ended(SimulatedWorker worker);
    }

    public SimulatedWorker(World world, WorkerLaunch launch, Parent parent) {
        this.world = world;
        this.launch = launch;
        this.parent = parent;
        life = new Life(world.timeline, launch.host());
        life.after(world.timeline.between(500, 2_000), this::start);
    }

    public Life life() {
        return life;
    }

    public WorkerLaunch launch() {
        return launch;
    }

    /** Empty while its JVM starts. */
    public Optional<SimulatedEngine> engine() {
        return Optional.ofNullable(engine);
    }

    public Directive latest() {
        return latest;
    }

    public void direct(Directive directive) {
        world.auditor.directed(directive);
        life.run(() -> {
            if (latest == null || latest.isOlderThan(directive)) {
                latest = directive;
                directedAt = life.awakeMillis();
                lookAfter(1);
            }
        });
    }

    public void stop() {
        life.after(world.timeline.between(10, 500), this::kill);
    }

    public void kill() {
        if (life.isAlive()) {
            life.end();
            parent.ended(this);
        }
    }

    @Override
    public String toString() {
        return launch.topologyId() + " at " + launch.host() + ":" + launch.port();
    }

    private void start() {
        TopologyRecord first = latest.topology();
        Shape shape = isAssigned() ? first.shape() : first.comingShape();
        engine = new SimulatedEngine(
                world.timeline,
                new WorkerAddress(launch.host(), launch.port()),
                shape.applyTo(Map.of()),
                EngineDriver.placement(first.assignment()));
        driver = new EngineDriver(
                engine, () -> TimeUnit.MILLISECONDS.toNanos(world.timeline.now()), Map.of(), first, shape);
        directedAt = life.awakeMillis();
        look(true);
        life.every(1_000, () -> look(true));
    }

    private void lookAfter(long millis) {
        if (engine != null && !looking) {
            looking = true;
            life.after(millis, () -> {
                looking = false;
                look(false);
            });
        }
    }

    private void look(boolean reportDue) {
        driver.follow(latest);
        NO_PAUSE_OUTLASTS_ITS_LEADER.check(
                !engine.isPaused() || life.awakeMillis() - directedAt < LONGEST_UNLED_PAUSE_MILLIS, this);
        boolean moving = latest.topology().moving().isPresent();
        EngineStatus status = engine.status();
        FinishedStep finished = moving ? driver.finished(latest, status, !isAssigned()) : null;
        if (reportDue || !Objects.equals(finished, reported)) {
            reported = finished;
            report(new WorkerStatus(life.awakeMillis(), status.activity(), finished));
        }
        if (moving && finished == null) {
            lookAfter(40);
        }
    }

    private void report(WorkerStatus status) {
        WorkerReport report = new WorkerReport(launch.topologyId(), launch.port(), status, null, List.of());
        if (parent.deliver(this, report)) {
            answeredAt = life.awakeMillis();
        } else if (life.awakeMillis() - answeredAt > SUPERVISOR_AWAY_MILLIS && !callingNimbus) {
            reportToNimbus(report);
        }
    }

    private void reportToNimbus(WorkerReport report) {
        world.anyLeader()
                .filter(nimbus -> world.network.connects(life, nimbus.life()))
                .ifPresent(nimbus -> {
                    callingNimbus = true;
                    world.network.<Orders>call(
                            life,
                            nimbus.life(),
                            reply -> nimbus.reportOrphan(launch.supervisorId(), report, reply),
                            orders -> {
                                callingNimbus = false;
                                orders.ifPresent(this::obey);
                            });
                });
    }

    private void obey(Orders orders) {
        OrphanLink.directiveFor(launch, orders).ifPresentOrElse(this::direct, this::stop);
    }

    private boolean isAssigned() {
        return latest.topology()
                .assignment()
                .workerAt(launch.supervisorId(), launch.port())
                .isPresent();
    }
}
