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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
    private static final long BLOBS_EVERY_MILLIS = 1_000;
    private static final long TRIM_EVERY_MILLIS = 10_000;
    private static final long SWEEP_EVERY_MILLIS = 10 * 60_000;
    private static final Duration LONGEST_STOP = Duration.ofSeconds(30);

    private final EventLoop loop = new EventLoop("supervisor");

    // Neither a disk nor a search may hold up the slots, and a search may not hold up those who follow a log.
    private final EventLoop reading = new EventLoop("supervisor-logs");
    private final EventLoop slowReading = new EventLoop("supervisor-searches");

    private final AwakeClock clock = new AwakeClock();
    private final CodeCache cache;
    private final Uplink uplink;
    private final WorkerLogs logs;
    private final LogRequests logRequests = new LogRequests();
    private final Slots slots;
    private final CountDownLatch emptied = new CountDownLatch(1);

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
        logs = new WorkerLogs(new Settings(conf));
        uplink = new Uplink(nimbus, info, orders -> handle(() -> obey(orders)));
        cache = new CodeCache(folder.resolve(SupervisorFolder.TOPOLOGIES), nimbus);
        slots = new Slots(new SlotKeeper.Site(
                info, conf, bindTo, folder, cache, launcher, clock::millis, this::handle, uplink::queue));

        // What the adopted workers say must wait until their slots know of them.
        CompletableFuture<List<WorkerLauncher.Handle>> found = new CompletableFuture<>();
        handle(() -> found.join().forEach(worker -> slots.at(worker.port()).adopt(worker)));
        try {
            found.complete(launcher.open(new WorkerEvents()));
        } finally {
            if (found.complete(List.of())) {
                close();
            }
        }
        loop.every(TICK_MILLIS, this::tick);
        loop.every(SWEEP_EVERY_MILLIS, () -> logs.sweep(topologiesInUse()));
        loop.every(TRIM_EVERY_MILLIS, () -> slots.inUse().forEach(slot -> logs.trim(slot.topologyId(), slot.port())));
        loop.every(BLOBS_EVERY_MILLIS, () -> topologiesInUse().forEach(this::updateBlobs));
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
            slots.forEach(slot -> slot.want(null));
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
        reading.close();
        slowReading.close();
        cache.close();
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
        logRequests.update(orders.logRequests()).forEach(this::answer);
        if (stopping) {
            return;
        }
        ordered = true;
        slots.obey(orders.directives());
    }

    private void answer(LogRequest request) {
        if (request.kind() == LogRequest.Kind.THREADS) {
            Optional<ProcessHandle> worker = slots.processAt(request.port(), request.topologyId());
            logRequests.queue(request, slowReading, () -> uplink.answer(ThreadDumps.take(request, worker)));
        } else {
            EventLoop thread = request.kind() == LogRequest.Kind.SEARCH ? slowReading : reading;
            logRequests.queue(request, thread, () -> uplink.answer(logs.answer(request)));
        }
    }

    private void tick() {
        slots.forEach(SlotKeeper::tick);
        if (uplink.hasNews() || clock.millis() - reportedAt >= REPORT_EVERY_MILLIS) {
            report();
        }
        Set<String> inUse = topologiesInUse();
        if (ordered && !inUse.equals(cachedTopologies)) {
            cache.retain(inUse);
            cachedTopologies = inUse;
        }
    }

    private void updateBlobs(String topologyId) {
        cache.updateBlobs(topologyId, update -> {
            if (update.restartsWorkers() || !update.problems().isEmpty()) {
                handle(() -> slots.forEach(slot -> slot.blobsUpdated(topologyId, update)));
            }
        });
    }

    private void report() {
        List<SlotReport> inUse = slots.inUse();
        uplink.report(slots.offer(), inUse);
        reportedAt = clock.millis();
        if (stopping && inUse.isEmpty()) {
            emptied.countDown();
        }
    }

    private Set<String> topologiesInUse() {
        return slots.inUse().stream().map(SlotReport::topologyId).collect(Collectors.toSet());
    }

    private final class WorkerEvents implements WorkerLauncher.Listener {
        @Override
        public void reported(WorkerLauncher.Handle worker, WorkerReport report) {
            handle(() -> slots.at(worker.port()).reported(worker, report));
        }

        @Override
        public void recalled(Directive directive) {
            handle(() -> slots.forEach(slot -> slot.recall(directive)));
        }

        @Override
        public void ended(WorkerLauncher.Handle worker, @Nullable String cause) {
            handle(() -> slots.at(worker.port()).ended(worker, cause));
        }
    }
}
