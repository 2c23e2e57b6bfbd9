package io.gale.simulation;

import io.gale.cluster.TopologyRecord;
import io.gale.nimbus.SimulatedNimbus;
import io.gale.supervisor.SimulatedMachine;
import io.gale.worker.SimulatedWorker;
import java.util.List;
import org.apache.storm.generated.RebalanceOptions;

/** The commands and faults that a seed chooses from. Every fault ends by itself. */
final class Mischief {
    private final World world;
    private final Timeline timeline;
    private final int mostTopologies;
    private final int mostWorkers;
    private long overAt;

    /** Topologies stay within the slots that there are. */
    Mischief(World world, int mostTopologies) {
        this.world = world;
        this.timeline = world.timeline;
        this.mostTopologies = mostTopologies;
        mostWorkers = world.machines.size() * SimulatedMachine.PORTS.size() / mostTopologies;
    }

    void waitUntilOver() {
        timeline.runFor(Math.max(0, overAt - timeline.now()));
    }

    void submit() {
        if (world.auditor.records.size() < mostTopologies) {
            int workers = timeline.between(1, mostWorkers);
            world.operator.submit(workers, workers * timeline.between(3, 5));
        }
    }

    void anyCommand() {
        if (world.auditor.records.isEmpty() || timeline.happens(0.3)) {
            submit();
        } else {
            command(timeline.oneOf(List.copyOf(world.auditor.records.values())));
        }
    }

    void command(TopologyRecord topology) {
        switch (timeline.between(0, 7)) {
            case 0 -> world.operator.kill(topology.id(), timeline.between(0, 10));
            case 1, 2, 3 -> world.operator.setActive(topology.id(), !topology.active());
            default -> rebalance(topology);
        }
    }

    void rebalance(TopologyRecord topology) {
        RebalanceOptions options = new RebalanceOptions();
        options.set_num_workers(timeline.between(1, mostWorkers));
        options.set_wait_secs(timeline.oneOf(List.of(0, 5, 30, 600)));
        options.put_to_num_executors(
                "bolt", timeline.between(1, topology.submission().taskCounts().get("bolt")));
        if (timeline.happens(0.3)) {
            options.set_topology_conf_overrides("{\"topology.max.spout.pending\":" + timeline.between(1, 999) + "}");
        }
        world.operator.rebalance(topology.id(), options);
    }

    void anyFault() {
        timeline.oneOf(List.<Runnable>of(
                        this::nimbusFault, this::outage, this::supervisorFault, this::machineFault, this::workerFault))
                .run();
    }

    void nimbusFault() {
        SimulatedNimbus nimbus =
                world.elected().filter(leader -> timeline.happens(0.8)).orElseGet(() -> timeline.oneOf(world.nimbuses));
        String host = nimbus.life().host();
        switch (timeline.between(0, 2)) {
            case 0 -> {
                nimbus.life().end();
                timeline.after(
                        lasting(host + " is down"),
                        () -> world.nimbuses.replaceAll(
                                other -> other == nimbus ? new SimulatedNimbus(world, host) : other));
            }
            case 1 -> nimbus.life().freezeFor(lasting(host + " is frozen"));
            default -> {
                world.note(host + " loses its session");
                world.store.expire(host);
            }
        }
    }

    void outage() {
        String host = timeline.oneOf(world.nimbuses).life().host();
        switch (timeline.between(0, 2)) {
            case 0 -> world.store.goAway(lasting("ZooKeeper is away"));
            case 1 -> world.network.cutOff(host, lasting(host + " is cut off"));
            default -> world.network.cutOffFromAllButZooKeeper(host, lasting(host + " reaches only ZooKeeper"));
        }
    }

    void supervisorFault() {
        SimulatedMachine machine = timeline.oneOf(world.machines);
        String name = "the supervisor of " + machine.host();
        switch (timeline.between(0, 2)) {
            case 0 -> stopSupervisor(machine, lasting(name + " is down"));
            case 1 -> machine.supervisor().freezeFor(lasting(name + " is frozen"));
            default -> {
                world.note(name + " loses its session");
                world.store.expire(machine.host());
            }
        }
    }

    void takeDown(SimulatedMachine machine, long millis) {
        stopSupervisor(machine, millis);
        machine.workers().forEach(SimulatedWorker::kill);
    }

    private void machineFault() {
        SimulatedMachine machine = timeline.oneOf(world.machines);
        String host = machine.host();
        switch (timeline.between(0, 4)) {
            case 0 -> takeDown(machine, lasting(host + " is down"));
            case 1 -> world.network.cutOff(host, lasting(host + " is cut off"));
            case 2 -> {
                long millis = lasting(host + " is frozen");
                machine.supervisor().freezeFor(millis);
                machine.workers().forEach(worker -> worker.life().freezeFor(millis));
            }
            case 3 -> machine.fillDisk(lasting(host + " has a full disk"));
            default -> machine.takePort(timeline.oneOf(SimulatedMachine.PORTS), lasting(host + " has a port taken"));
        }
    }

    private void workerFault() {
        List<SimulatedWorker> workers = world.workers();
        if (workers.isEmpty()) {
            return;
        }
        SimulatedWorker worker = timeline.oneOf(workers);
        switch (timeline.between(0, 3)) {
            case 0 -> worker.life().freezeFor(lasting(worker + " is frozen"));
            case 1 -> worker.engine().ifPresent(engine -> engine.stickFor(lasting(worker + " is stuck")));
            default -> {
                world.note(worker + " dies");
                worker.kill();
            }
        }
    }

    private void stopSupervisor(SimulatedMachine machine, long millis) {
        machine.supervisor().end();
        timeline.after(millis, machine::restartSupervisor);
    }

    /** Returns a moment, or a time that may be beyond every timeout. */
    private long lasting(String fault) {
        int millis = timeline.between(100, timeline.happens(0.5) ? 8_000 : 100_000);
        world.note(fault + " for " + millis + " ms");
        overAt = Math.max(overAt, timeline.now() + millis);
        return millis;
    }
}
