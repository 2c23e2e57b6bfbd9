package io.gale.supervisor;

import io.gale.cluster.Directive;
import io.gale.cluster.ErrorReport;
import io.gale.cluster.Submission;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.SupervisorReport;
import io.gale.cluster.WorkerReport;
import io.gale.config.ConfigFiles;
import io.gale.simulation.Life;
import io.gale.simulation.World;
import io.gale.worker.SimulatedWorker;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** One life of a supervisor: the real {@link Slots}, called as {@link Supervisor} calls them. */
final class SimulatedSupervisor implements WorkerLauncher, CodeSource {
    private static final Map<String, Object> CONF = ConfigFiles.defaults().entrySet().stream()
            .filter(setting -> setting.getKey().startsWith("supervisor.worker.") && setting.getValue() != null)
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    private final World world;
    private final SimulatedMachine machine;
    private final Life life;
    private final Slots slots;
    private final SimulatedUplink uplink;
    private final Map<SimulatedWorker, Handle> handles = new HashMap<>();
    private final List<WorkerReport> news = new ArrayList<>();
    private long reportedAt;

    private record Child(SimulatedWorker worker, String topologyId, int port) implements Handle {
        @Override
        public void direct(Directive directive) {
            worker.direct(directive);
        }

        @Override
        public void stop() {
            worker.stop();
        }

        @Override
        public void kill() {
            worker.kill();
        }
    }

    SimulatedSupervisor(World world, SimulatedMachine machine) {
        this.world = world;
        this.machine = machine;
        String host = machine.host();
        life = new Life(world.timeline, host);
        SupervisorInfo info =
                new SupervisorInfo(host, host, SimulatedMachine.PORTS, "{}", 400, 4096, world.timeline.now(), "");
        slots = new Slots(new SlotKeeper.Site(
                info,
                CONF,
                InetAddress.getLoopbackAddress(),
                world.codeFolder,
                this,
                this,
                life::awakeMillis,
                this::handle,
                this::queue));
        uplink = new SimulatedUplink(
                world, life, this::takeReport, orders -> handle(() -> slots.obey(orders.directives())));
        for (SimulatedWorker worker : machine.workers()) {
            slots.at(worker.launch().port()).adopt(handleOf(worker));
            worker.life().after(50, () -> handle(() -> slots.forEach(slot -> slot.recall(worker.latest()))));
        }
        life.after(world.timeline.between(0, 250), () -> life.every(250, this::tick));
        world.store.register(life, info);
    }

    Life life() {
        return life;
    }

    void reported(SimulatedWorker worker, WorkerReport report) {
        Handle from = handleOf(worker);
        handle(() -> slots.at(from.port()).reported(from, report));
    }

    void ended(SimulatedWorker worker) {
        Handle gone = handleOf(worker);
        handle(() -> slots.at(gone.port()).ended(gone, "The worker exited."));
    }

    @Override
    public CompletableFuture<CodeCache.Code> fetch(Submission submission) {
        CompletableFuture<CodeCache.Code> code = new CompletableFuture<>();
        life.after(world.timeline.between(1, 300), () -> {
            if (machine.isDiskFull()) {
                code.completeExceptionally(new IOException("No space left on device"));
            } else {
                code.complete(new CodeCache.Code(world.codeFolder, List.of()));
            }
        });
        return code;
    }

    @Override
    public void distrust(String topologyId) {
        // Every fetch here is a new one.
    }

    @Override
    public List<Handle> open(Listener listener) {
        throw new UnsupportedOperationException("The machine tells of its workers");
    }

    @Override
    public boolean isFree(int port) {
        return machine.isFree(port);
    }

    @Override
    public boolean hasRoom(long bytes) {
        return !machine.isDiskFull();
    }

    @Override
    public Handle launch(Request request) {
        return handleOf(machine.launch(request.launch()));
    }

    private Handle handleOf(SimulatedWorker worker) {
        return handles.computeIfAbsent(
                worker,
                unused -> new Child(
                        worker, worker.launch().topologyId(), worker.launch().port()));
    }

    private void handle(Runnable event) {
        life.after(0, () -> {
            event.run();
            report();
        });
    }

    private void tick() {
        slots.forEach(SlotKeeper::tick);
        if (life.awakeMillis() - reportedAt >= 1_000) {
            report();
        }
    }

    private void report() {
        reportedAt = life.awakeMillis();
        uplink.report();
    }

    /** Errors get the fake clock's time, or a run would not follow from its seed alone. */
    private void queue(WorkerReport report) {
        for (ErrorReport error : report.errors()) {
            world.auditor.failed(error);
            ErrorReport dated = new ErrorReport(
                    error.topologyId(),
                    error.component(),
                    error.text(),
                    world.timeline.now(),
                    error.host(),
                    error.port());
            news.add(new WorkerReport(report.topologyId(), report.port(), null, null, List.of(dated)));
        }
    }

    private SupervisorReport takeReport() {
        SupervisorReport report = new SupervisorReport(slots.offer(), slots.inUse(), List.copyOf(news), List.of());
        news.clear();
        return report;
    }
}
