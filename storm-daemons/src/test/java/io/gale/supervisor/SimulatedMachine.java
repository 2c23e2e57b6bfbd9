package io.gale.supervisor;

import static io.gale.simulation.Invariant.ONE_WORKER_IN_A_SLOT;

import io.gale.cluster.WorkerReport;
import io.gale.simulation.Life;
import io.gale.simulation.World;
import io.gale.worker.SimulatedWorker;
import io.gale.worker.WorkerLaunch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A host with a supervisor, and with workers that outlive it. */
public final class SimulatedMachine implements SimulatedWorker.Parent {
    public static final List<Integer> PORTS = List.of(6700, 6701, 6702, 6703);

    private final World world;
    private final String host;
    private final Map<Integer, SimulatedWorker> workers = new TreeMap<>();
    private final Map<Integer, Long> takenUntil = new HashMap<>();
    private SimulatedSupervisor supervisor;
    private long diskFullUntil;

    public SimulatedMachine(World world, String host) {
        this.world = world;
        this.host = host;
        supervisor = new SimulatedSupervisor(world, this);
    }

    /** It is the supervisor's id too. */
    public String host() {
        return host;
    }

    public Life supervisor() {
        return supervisor.life();
    }

    public List<SimulatedWorker> workers() {
        return List.copyOf(workers.values());
    }

    public void restartSupervisor() {
        if (!supervisor().isAlive()) {
            supervisor = new SimulatedSupervisor(world, this);
        }
    }

    /** Another program listens on a port whenever no worker does. */
    public void takePort(int port, long millis) {
        takenUntil.put(port, world.timeline.now() + millis);
    }

    public void fillDisk(long millis) {
        diskFullUntil = world.timeline.now() + millis;
    }

    @Override
    public boolean deliver(SimulatedWorker worker, WorkerReport report) {
        supervisor.reported(worker, report);
        return supervisor().isAwake();
    }

    @Override
    public void ended(SimulatedWorker worker) {
        workers.remove(worker.launch().port());
        supervisor.ended(worker);
    }

    boolean isDiskFull() {
        return world.timeline.now() < diskFullUntil;
    }

    boolean isFree(int port) {
        return world.timeline.now() >= takenUntil.getOrDefault(port, 0L);
    }

    SimulatedWorker launch(WorkerLaunch launch) {
        SimulatedWorker worker = new SimulatedWorker(world, launch, this);
        SimulatedWorker earlier = workers.put(launch.port(), worker);
        // Not here and now, since the future that led to this launch would swallow the failure.
        world.timeline.after(0, () -> ONE_WORKER_IN_A_SLOT.check(earlier == null, earlier, worker));
        world.note("launch " + worker);
        return worker;
    }
}
