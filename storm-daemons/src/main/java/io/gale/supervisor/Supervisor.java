package io.gale.supervisor;

import io.gale.boot.Installation;
import io.gale.cluster.AwakeClock;
import io.gale.cluster.Directive;
import io.gale.cluster.EventLoop;
import io.gale.cluster.LogRequest;
import io.gale.cluster.NimbusLink;
import io.gale.cluster.Orders;
import io.gale.cluster.SlotReport;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.WorkerReport;
import io.gale.config.Settings;
import io.gale.text.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A supervisor without a session or a way of launching of its own: what a daemon and a local cluster have in common.
 * One thread takes every event, and owns all state. It keeps nothing on disk that it could not fetch again.
 */
public final class Supervisor implements AutoCloseable {
    private static final long TICK_MILLIS = 250;
    private static final long REPORT_EVERY_MILLIS = 1_000;
    private static final long TRIM_EVERY_MILLIS = 10_000;
    private static final long SWEEP_EVERY_MILLIS = 10 * 60_000;
    private static final Duration LONGEST_STOP = Duration.ofSeconds(30);

    private final EventLoop loop = new EventLoop("supervisor");
    private final SupervisorInfo info;
    private final SlotKeeper.Site site;
    private final Uplink uplink;
    private final WorkerLogs logs;
    private final Map<Integer, SlotKeeper> slots = new TreeMap<>();
    private final CountDownLatch emptied = new CountDownLatch(1);

    private Set<String> answeredRequests = Set.of();
    private @Nullable Set<String> cachedTopologies;
    private boolean ordered;
    private boolean stopping;
    private long reportedAt;

    /** Starts it, and adopts the workers that the launcher finds. */
    public Supervisor(
            Map<String, Object> conf,
            SupervisorInfo info,
            InetAddress bindTo,
            Path folder,
            NimbusLink nimbus,
            WorkerLauncher launcher)
            throws IOException {
        this.info = info;
        logs = new WorkerLogs(new Settings(conf));
        uplink = new Uplink(nimbus, info, orders -> handle(() -> obey(orders)));
        CodeCache cache = new CodeCache(folder.resolve("topologies"), nimbus);
        site = new SlotKeeper.Site(
                info, conf, bindTo, folder, cache, launcher, new AwakeClock(), this::handle, uplink::queue);

        // What the adopted workers say must wait until their slots know of them.
        CompletableFuture<List<WorkerLauncher.Handle>> found = new CompletableFuture<>();
        handle(() -> found.join().forEach(worker -> slot(worker.port()).adopt(worker)));
        try {
            found.complete(launcher.open(new WorkerEvents()));
        } finally {
            if (found.complete(List.of())) {
                close();
            }
        }
        loop.every(TICK_MILLIS, this::tick);
        loop.every(SWEEP_EVERY_MILLIS, () -> logs.sweep(topologiesInUse()));
        loop.every(TRIM_EVERY_MILLIS, () -> slotsInUse().forEach(slot -> logs.trim(slot.topologyId(), slot.port())));
        uplink.start();
    }

    /** Describes a supervisor with these settings. */
    public static SupervisorInfo describe(String id, String host, Settings settings) {
        return new SupervisorInfo(
                id,
                host,
                settings.integers("supervisor.slots.ports").stream().distinct().toList(),
                Json.write(settings.map("supervisor.scheduler.meta")),
                settings.decimal("supervisor.cpu.capacity"),
                settings.decimal("supervisor.memory.capacity.mb"),
                System.currentTimeMillis(),
                Installation.version());
    }

    /** Tells every worker to stop, and launches no more. */
    public void beginStoppingWorkers() {
        handle(() -> {
            stopping = true;
            slots.values().forEach(slot -> slot.want(null));
        });
    }

    /** Stops every worker, launches no more, and waits until they are gone. */
    public void stopWorkers() {
        beginStoppingWorkers();
        try {
            emptied.await(LONGEST_STOP.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Stops supervising. Workers run on. */
    @Override
    public void close() {
        uplink.close();
        loop.close();
        site.cache().close();
        emptied.countDown();
    }

    /** Runs an event on the loop, and tells Nimbus how things stand after it. */
    private void handle(Runnable event) {
        loop.execute(() -> {
            event.run();
            report();
        });
    }

    private void obey(Orders orders) {
        for (LogRequest request : orders.logRequests()) {
            if (!answeredRequests.contains(request.id())) {
                uplink.answer(logs.read(request));
            }
        }
        answeredRequests = orders.logRequests().stream().map(LogRequest::id).collect(Collectors.toSet());
        if (stopping) {
            return;
        }
        ordered = true;
        Map<Integer, Directive> wanted = new HashMap<>();
        for (Directive directive : orders.directives()) {
            directive.topology().workers().stream()
                    .filter(worker -> worker.supervisorId().equals(info.id()))
                    .forEach(worker -> wanted.put(worker.port(), directive));
        }
        wanted.keySet().stream().filter(info.ports()::contains).forEach(this::slot);
        slots.forEach((port, slot) -> slot.want(wanted.get(port)));
    }

    private void tick() {
        slots.values().forEach(SlotKeeper::tick);
        if (uplink.hasNews() || site.clock().millis() - reportedAt >= REPORT_EVERY_MILLIS) {
            report();
        }
        Set<String> inUse = topologiesInUse();
        if (ordered && !inUse.equals(cachedTopologies)) {
            site.cache().retain(inUse);
            cachedTopologies = inUse;
        }
    }

    private void report() {
        List<Integer> usable = info.ports().stream()
                .filter(port -> !slots.containsKey(port) || !slot(port).isPortTaken())
                .toList();
        List<SlotReport> inUse = slotsInUse();
        uplink.report(info.withPorts(usable), inUse);
        reportedAt = site.clock().millis();
        if (stopping && inUse.isEmpty()) {
            emptied.countDown();
        }
    }

    private List<SlotReport> slotsInUse() {
        return slots.values().stream()
                .filter(slot -> !slot.isEmpty())
                .map(SlotKeeper::report)
                .toList();
    }

    private Set<String> topologiesInUse() {
        return slotsInUse().stream().map(SlotReport::topologyId).collect(Collectors.toSet());
    }

    private SlotKeeper slot(int port) {
        return slots.computeIfAbsent(port, unused -> new SlotKeeper(port, site));
    }

    private final class WorkerEvents implements WorkerLauncher.Listener {
        @Override
        public void reported(WorkerLauncher.Handle worker, WorkerReport report) {
            handle(() -> slot(worker.port()).reported(worker, report));
        }

        @Override
        public void recalled(Directive directive) {
            handle(() -> slots.values().forEach(slot -> slot.recall(directive)));
        }

        @Override
        public void ended(WorkerLauncher.Handle worker, @Nullable String cause) {
            handle(() -> slot(worker.port()).ended(worker, cause));
        }
    }
}
