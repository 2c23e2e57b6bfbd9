package io.gale.worker;

import static java.util.Objects.requireNonNull;

import io.gale.cluster.Directive;
import io.gale.cluster.ErrorReport;
import io.gale.cluster.Shape;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerReport;
import io.gale.cluster.WorkerStatus;
import io.gale.cluster.WorkerStatus.FinishedStep;
import io.gale.engine.Engine;
import io.gale.engine.EngineListener;
import io.gale.engine.EngineStatus;
import io.gale.engine.Network;
import io.gale.engine.WorkerAddress;
import io.gale.engine.WorkerSpec;
import io.gale.format.TopologyFormat;
import io.gale.stats.WorkerStatistics;
import io.gale.telemetry.Telemetry;
import io.gale.topology.TaskLayout;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one engine as its directives say, and reports on it. It is the same in a process of its own and in a local
 * cluster. One thread calls {@link #run}; any may call the rest.
 */
public final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

    private static final long REPORT_EVERY_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** How often it looks whether its part of a handover's step is done. The spouts may be waiting for that. */
    private static final long STEP_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private final WorkerLaunch launch;
    private final ClassLoader userClasses;
    private final Network network;
    private final Consumer<WorkerReport> reports;
    private final long startedAt = System.nanoTime();
    private final LogLevels logLevels = new LogLevels();
    private final WorkerStatistics statistics = new WorkerStatistics(this::note);

    // Guarded by this.
    private @Nullable Directive latest;
    private @Nullable Ending ending;
    private @Nullable Throwable failure;
    private @Nullable Following following;
    private boolean woken;
    private final List<ErrorReport> errors = new ArrayList<>();

    private record Following(Engine engine, long revision) {}

    /** Why a worker ended. */
    public enum Ending {
        STOPPED(0),
        /** The error is in its last reports. */
        FAILED(20),
        /** Its peers know of a later assignment, which it is not in. */
        EVICTED(21);

        private final int exitStatus;

        Ending(int exitStatus) {
            this.exitStatus = exitStatus;
        }

        /** Returns the status that a worker's process exits with. */
        public int exitStatus() {
            return exitStatus;
        }
    }

    /** The consumer of reports must not block. */
    public Worker(WorkerLaunch launch, ClassLoader userClasses, Network network, Consumer<WorkerReport> reports) {
        this.launch = launch;
        this.userClasses = userClasses;
        this.network = network;
        this.reports = reports;
    }

    /** Gives it a directive, which it ignores if it has had a later one. */
    public synchronized void direct(Directive directive) {
        if (latest == null || latest.isOlderThan(directive)) {
            latest = directive;
            wake();
        }
    }

    /** Asks it to close its tasks and end. */
    public void stop() {
        end(Ending.STOPPED);
    }

    /** Reports an error, and ends the worker because of it. */
    public void fail(String component, Throwable error) {
        note(component, error);
        synchronized (this) {
            failure = ending == null ? error : failure;
            end(Ending.FAILED);
        }
    }

    /** Returns the error that ended it, if one did. */
    public synchronized Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    /** Returns its engine, if that runs and has been brought to this revision of the topology's record or a later one. */
    public synchronized Optional<Engine> engineAt(long revision) {
        return Optional.ofNullable(following)
                .filter(now -> ending == null && now.revision() >= revision)
                .map(Following::engine);
    }

    /** Works until it is stopped or fails. Its tasks are closed by the time this returns. */
    public Ending run() {
        Engine engine = null;
        Telemetry telemetry = null;
        try {
            Map<String, Object> conf = launch.readConf();
            TopologyFormat.requireReadable(launch.topologyId(), conf);
            StormTopology topology = launch.readTopology();
            Directive first = awaitFirstDirective();
            if (first != null) {
                telemetry = telemetry(conf, first.topology());
                engine = start(telemetry.withSystemBolts(topology), conf, first.topology(), telemetry);
                work(
                        engine,
                        telemetry,
                        new EngineDriver(
                                engine, System::nanoTime, conf, first.topology(), firstShape(first.topology())));
            }
        } catch (InterruptedException e) {
            stop();
        } catch (IOException | TException | RuntimeException | Error e) {
            LOG.error("The worker cannot go on", e);
            fail(ErrorReport.SYSTEM, e);
        }
        report(null, null, null);
        if (engine != null) {
            engine.close();
            report(null, statistics.finish(engine.statistics()).orElse(null), null);
        }
        if (telemetry != null) {
            telemetry.close();
        }
        logLevels.follow(Map.of());
        return requireNonNull(ending());
    }

    synchronized @Nullable Directive latest() {
        return latest;
    }

    private Telemetry telemetry(Map<String, Object> conf, TopologyRecord record) {
        Telemetry telemetry = new Telemetry(
                firstShape(record).applyTo(conf),
                TaskLayout.of(record.submission().taskCounts()),
                launch.host(),
                userClasses,
                error -> note(ErrorReport.SYSTEM, error));
        telemetry.follow(record.events());
        return telemetry;
    }

    private Engine start(StormTopology topology, Map<String, Object> conf, TopologyRecord record, Telemetry telemetry)
            throws IOException {
        LOG.info(
                "Starting a worker of {} on port {}, at epoch {}",
                record.id(),
                launch.port(),
                record.assignment().epoch());
        logLevels.follow(record.logLevels());
        WorkerSpec spec = new WorkerSpec(
                record.id(),
                topology,
                firstShape(record).applyTo(conf),
                TaskLayout.of(record.submission().taskCounts()),
                new WorkerAddress(launch.host(), launch.port()),
                Path.of(launch.codeFolder(), WorkerLaunch.RESOURCES),
                Path.of(launch.pidFolder()),
                userClasses,
                network,
                telemetry);
        return Engine.start(spec, EngineDriver.placement(record.assignment()), new Listener());
    }

    private void work(Engine engine, Telemetry telemetry, EngineDriver driver) throws InterruptedException {
        FinishedStep reported = null;
        boolean begun = false;
        long reportAt = System.nanoTime();
        while (ending() == null) {
            Directive directive = requireNonNull(latest());
            TopologyRecord topology = directive.topology();
            telemetry.follow(topology.events());
            driver.follow(directive);
            logLevels.follow(topology.logLevels());
            synchronized (this) {
                following = new Following(engine, topology.revision());
            }

            EngineStatus status = engine.status();
            FinishedStep finished = driver.finished(directive, status, !isAssigned(topology));
            long now = System.nanoTime();
            boolean due = now - reportAt >= 0;
            if (due || hasErrors() || !Objects.equals(finished, reported)) {
                long uptimeMillis = TimeUnit.NANOSECONDS.toMillis(now - startedAt);
                // The first report says that the worker is up, and has nothing to count yet.
                ByteBuffer figures =
                        due && begun ? statistics.sample(engine.statistics()).orElse(null) : null;
                report(
                        new WorkerStatus(uptimeMillis, status.activity(), finished),
                        figures,
                        telemetry.report().orElse(null));
                begun = true;
                reported = finished;
                reportAt = due ? now + REPORT_EVERY_NANOS : reportAt;
            }
            awaitNews(topology.moving().isPresent() && finished == null ? STEP_POLL_NANOS : reportAt - now);
        }
    }

    private Shape firstShape(TopologyRecord topology) {
        return isAssigned(topology) ? topology.shape() : topology.comingShape();
    }

    private boolean isAssigned(TopologyRecord topology) {
        return topology.assignment()
                .workerAt(launch.supervisorId(), launch.port())
                .isPresent();
    }

    private void report(@Nullable WorkerStatus status, @Nullable ByteBuffer figures, @Nullable ByteBuffer metrics) {
        reports.accept(new WorkerReport(launch.topologyId(), launch.port(), status, figures, takeErrors(), metrics));
    }

    private void note(String component, Throwable error) {
        StringWriter trace = new StringWriter();
        error.printStackTrace(new PrintWriter(trace));
        note(component, trace.toString());
    }

    private void note(String component, String text) {
        ErrorReport report = new ErrorReport(
                launch.topologyId(), component, text, System.currentTimeMillis(), launch.host(), launch.port());
        synchronized (this) {
            // Once it is ending, more errors only echo the first.
            if (ending == null) {
                errors.add(report);
                wake();
            }
        }
    }

    private synchronized boolean hasErrors() {
        return !errors.isEmpty();
    }

    private synchronized List<ErrorReport> takeErrors() {
        List<ErrorReport> taken = List.copyOf(errors);
        errors.clear();
        return taken;
    }

    private synchronized @Nullable Ending ending() {
        return ending;
    }

    private synchronized void end(Ending why) {
        if (ending == null) {
            ending = why;
            wake();
        }
    }

    private synchronized void wake() {
        woken = true;
        notifyAll();
    }

    private synchronized @Nullable Directive awaitFirstDirective() throws InterruptedException {
        while (latest == null && ending == null) {
            wait();
        }
        return ending == null ? latest : null;
    }

    private synchronized void awaitNews(long nanos) throws InterruptedException {
        if (!woken) {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
        }
        woken = false;
    }

    private final class Listener implements EngineListener {
        @Override
        public void errorReported(String component, int task, Throwable error) {
            note(component, error);
        }

        @Override
        public void failed(String component, int task, Throwable error) {
            fail(component, error);
        }

        @Override
        public void evicted() {
            LOG.warn("This worker's executors have been given to others");
            end(Ending.EVICTED);
        }
    }
}
