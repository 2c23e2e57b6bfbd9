package io.gale.supervisor;

import static java.util.Objects.requireNonNull;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Directive;
import io.gale.cluster.ErrorReport;
import io.gale.cluster.Records;
import io.gale.cluster.SlotReport;
import io.gale.cluster.StoredFile;
import io.gale.cluster.Submission;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.TopologyRecord;
import io.gale.cluster.WorkerReport;
import io.gale.cluster.WorkerStatus;
import io.gale.config.Settings;
import io.gale.supervisor.SlotState.Event;
import io.gale.supervisor.SlotState.Phase;
import io.gale.text.Json;
import io.gale.worker.WorkerLaunch;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out what {@link SlotState} decides for one port. The supervisor's thread owns it. */
final class SlotKeeper {
    private static final Logger LOG = LoggerFactory.getLogger(SlotKeeper.class);

    /** So that one large topology, which has gone elsewhere, does not keep the small ones away for good. */
    private static final long LONGEST_SHORTAGE_MILLIS = 60_000;

    private final int port;
    private final Site site;

    private SlotState state = SlotState.EMPTY;
    private SlotState.Limits limits;

    /** The settings of the worker's topology, before any rebalance. */
    private Map<String, Object> submittedConf = Map.of();

    private WorkerLauncher.@Nullable Handle worker;
    private CodeCache.@Nullable Code code;

    /** Of the topology that is wanted here. */
    private @Nullable Directive directive;

    /** Whether an adopted worker is kept only because nobody has said yet what is wanted. */
    private boolean keptOnTrust;

    private @Nullable WorkerStatus status;
    private String problem = "";
    private @Nullable String killedBecause;
    private boolean portTaken;
    private @Nullable Shortage shortage;

    /** Tells the outcome of the latest fetch from those of earlier ones. */
    private long fetches;

    /**
     * What all slots of a supervisor share.
     *
     * @param loop the supervisor's thread, which reports to Nimbus after each task
     * @param news takes what is to be passed on to Nimbus
     */
    record Site(
            SupervisorInfo supervisor,
            Map<String, Object> conf,
            InetAddress bindTo,
            Path folder,
            CodeSource cache,
            WorkerLauncher launcher,
            LongSupplier awakeMillis,
            Executor loop,
            Consumer<WorkerReport> news) {}

    /** A launch that failed while the disk had no room for its topology's files. */
    private record Shortage(long bytes, long atMillis) {}

    SlotKeeper(int port, Site site) {
        this.port = port;
        this.site = site;
        limits = limits(Map.of());
    }

    void adopt(WorkerLauncher.Handle running) {
        LOG.info("Adopting the worker of {} on port {}", running.topologyId(), port);
        worker = running;
        keptOnTrust = true;
        submittedConf = confOfAdopted();
        limits = limits(submittedConf);
        state = SlotState.adopted(running.topologyId(), site.awakeMillis().getAsLong());
    }

    /** Takes an adopted worker's own word for what it is to run, until Nimbus has spoken. */
    void recall(Directive remembered) {
        if (keptOnTrust && remembered.topology().id().equals(state.topologyId())) {
            want(remembered);
        }
    }

    /** Takes the directive of the topology that is to run here, or null if none is. */
    void want(@Nullable Directive next) {
        boolean changed = !Objects.equals(next, directive);
        directive = next;
        keptOnTrust = false;
        if (changed && next != null && runs(next)) {
            limits = limits(next.topology().comingShape().applyTo(submittedConf));
        }
        on(Event.LOOK);
        if (changed && next != null && runs(next) && state.phase() != Phase.STOPPING) {
            requireNonNull(worker).direct(next);
        }
    }

    /** Reports why an update has failed, and restarts the worker if an update asks for that. */
    void blobsUpdated(String topologyId, TopologyBlobs.Update update) {
        Directive wanted = directive;
        if (wanted == null || !wanted.topology().id().equals(topologyId)) {
            return;
        }
        update.problems().forEach(this::reportError);
        if (update.restartsWorkers() && worker != null) {
            LOG.info("Restarting the worker of {} on port {}, since a blob was updated", topologyId, port);
            want(null);
            want(wanted);
        }
    }

    void tick() {
        portTaken = portTaken && !site.launcher().isFree(port);
        if (shortage != null
                && (site.awakeMillis().getAsLong() - shortage.atMillis() > LONGEST_SHORTAGE_MILLIS
                        || site.launcher().hasRoom(shortage.bytes()))) {
            shortage = null;
        }
        on(Event.LOOK);
    }

    void reported(WorkerLauncher.Handle from, WorkerReport report) {
        site.news().accept(report);
        if (from != worker) {
            return;
        }
        status = report.status();
        if (status != null) {
            on(Event.HEARD);
        }
        if (!report.errors().isEmpty()) {
            problem = firstLine(report.errors().get(report.errors().size() - 1).text());
        }
    }

    void ended(WorkerLauncher.Handle gone, @Nullable String cause) {
        if (gone != worker) {
            return;
        }
        worker = null;
        status = null;
        keptOnTrust = false;
        if (state.phase() == Phase.STARTING) {
            site.cache().distrust(state.topologyId());
        }
        if (state.phase() == Phase.STOPPING) {
            LOG.info("The worker of {} on port {} has stopped", state.topologyId(), port);
            on(Event.ENDED);
        } else {
            fail(killedBecause != null ? killedBecause : cause);
        }
    }

    boolean isEmpty() {
        return state.phase() == Phase.EMPTY;
    }

    /** Returns whether some other program listens on this port. */
    boolean isPortTaken() {
        return portTaken;
    }

    /** Returns whether the latest launch here has failed for lack of room, and there is still none. */
    boolean lacksRoom() {
        return shortage != null;
    }

    /** A JVM that has not reported yet may be too young to survive being attached to. */
    Optional<ProcessHandle> processOf(String topologyId) {
        return status != null
                        && worker instanceof WorkerProcess jvm
                        && jvm.topologyId().equals(topologyId)
                ? Optional.of(jvm.process())
                : Optional.empty();
    }

    SlotReport report() {
        // A worker on its way out must not pass for the one that Nimbus may want here next.
        WorkerStatus shown = state.phase() == Phase.STOPPING ? null : status;
        return new SlotReport(port, state.topologyId(), shown, state.failures(), state.failures() > 0 ? problem : "");
    }

    private boolean runs(Directive wanted) {
        return worker != null && worker.topologyId().equals(wanted.topology().id());
    }

    private void on(Event event) {
        String wanted = directive != null ? directive.topology().id() : keptOnTrust ? state.topologyId() : null;
        SlotState.Step step = state.next(event, wanted, site.awakeMillis().getAsLong(), limits);
        state = step.state();
        switch (step.action()) {
            case FETCH -> fetch(requireNonNull(directive).topology().submission());
            case LAUNCH -> launch(requireNonNull(directive), requireNonNull(code));
            case STOP -> requireNonNull(worker).stop();
            case KILL -> kill(requireNonNull(worker));
            case NONE -> {}
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the failure too.
    private void fetch(Submission submission) {
        long number = ++fetches;
        site.cache()
                .fetch(submission)
                .whenCompleteAsync(
                        (fetched, failure) -> {
                            if (number != fetches || state.phase() != Phase.FETCHING) {
                                return;
                            }
                            if (failure != null) {
                                failToLaunch(
                                        submission, "The topology's files cannot be fetched. " + rootMessage(failure));
                            } else {
                                code = fetched;
                                on(Event.FETCHED);
                            }
                        },
                        site.loop());
    }

    private void launch(Directive first, CodeCache.Code fetched) {
        portTaken = !site.launcher().isFree(port);
        if (portTaken) {
            fail("Another program is listening on port " + port + ". Stop it, or change supervisor.slots.ports.");
            return;
        }
        TopologyRecord topology = first.topology();
        SupervisorInfo supervisor = site.supervisor();
        WorkerLaunch launch = new WorkerLaunch(
                topology.id(),
                supervisor.id(),
                supervisor.host(),
                site.bindTo().getHostAddress(),
                port,
                fetched.folder().toString(),
                SupervisorFolder.pidFolder(site.folder(), port).toString(),
                Json.write(site.conf()));
        int heapMb = topology.workers().stream()
                .filter(assigned -> assigned.isAt(supervisor.id(), port))
                .mapToInt(AssignedWorker::heapMb)
                .sum();
        try {
            submittedConf = launch.readConf();
            Map<String, Object> conf = topology.comingShape().applyTo(submittedConf);
            limits = limits(conf);
            killedBecause = null;
            worker = site.launcher().launch(new WorkerLauncher.Request(launch, fetched.jars(), conf, heapMb));
            shortage = null;
            worker.direct(first);
        } catch (IOException | RuntimeException e) {
            site.cache().distrust(topology.id());
            failToLaunch(topology.submission(), "The worker cannot be launched. " + e);
        }
    }

    private void failToLaunch(Submission submission, String cause) {
        long bytes = submission.files().stream().mapToLong(StoredFile::size).sum();
        shortage = site.launcher().hasRoom(bytes)
                ? null
                : new Shortage(bytes, site.awakeMillis().getAsLong());
        fail(cause);
    }

    private void kill(WorkerLauncher.Handle silent) {
        long millis = state.phase() == Phase.STARTING ? limits.startMillis() : limits.silenceMillis();
        killedBecause = "The worker was silent for " + millis / 1000 + " s, and was ended.";
        silent.kill();
    }

    /** A null cause has been reported by the worker itself. */
    private void fail(@Nullable String cause) {
        if (cause != null) {
            problem = firstLine(cause);
            reportError(cause);
        }
        LOG.warn("The worker of {} on port {} failed: {}", state.topologyId(), port, problem);
        on(Event.ENDED);
    }

    /** From disk, since the worker may be in the very pause that its timeout allows for, and Nimbus may be away. */
    private Map<String, Object> confOfAdopted() {
        Path file = SupervisorFolder.launchFile(site.folder(), port);
        try {
            return Files.exists(file)
                    ? Records.read(Files.readString(file), WorkerLaunch.class).readConf()
                    : Map.of();
        } catch (IOException | RuntimeException e) {
            LOG.warn("Cannot read the settings of the worker on port {}: {}", port, e.toString());
            return Map.of();
        }
    }

    private void reportError(String cause) {
        String id = state.topologyId();
        ErrorReport error = new ErrorReport(
                id,
                ErrorReport.SYSTEM,
                cause,
                System.currentTimeMillis(),
                site.supervisor().host(),
                port);
        site.news().accept(new WorkerReport(id, port, null, null, List.of(error)));
    }

    private SlotState.Limits limits(Map<String, Object> topologyConf) {
        Settings settings = new Settings(site.conf());
        int ownTimeout = new Settings(topologyConf).integer("topology.worker.timeout.secs", 0);
        return new SlotState.Limits(
                settings.integer("supervisor.worker.start.timeout.secs") * 1000L,
                Math.max(ownTimeout, settings.integer("supervisor.worker.timeout.secs")) * 1000L,
                // The worker halts itself when this setting's time is up.
                (settings.integer("supervisor.worker.shutdown.sleep.secs") + 1) * 1000L);
    }

    private static String firstLine(String text) {
        String line = text.lines().findFirst().orElse("");
        return line.substring(0, Math.min(line.length(), 300));
    }

    private static String rootMessage(Throwable failure) {
        Throwable cause = failure;
        while (!(cause instanceof IOException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return String.valueOf(cause.getMessage());
    }
}
