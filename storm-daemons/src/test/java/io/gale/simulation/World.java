package io.gale.simulation;

import io.gale.nimbus.SimulatedNimbus;
import io.gale.nimbus.SimulatedOperator;
import io.gale.supervisor.SimulatedMachine;
import io.gale.worker.SimulatedWorker;
import io.gale.zookeeper.SimulatedStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A simulated cluster: a store, two Nimbuses and any number of machines. */
public final class World {
    private static final Logger LOG = LoggerFactory.getLogger(World.class);
    private static final long LONGEST_HEALING_MILLIS = 120_000;

    public final Timeline timeline;
    public final Network network;
    public final Auditor auditor;
    public final SimulatedStore store;
    public final SimulatedOperator operator;
    public final Planner planner;

    /** Has the empty settings that every worker is launched with. */
    public final Path codeFolder;

    /** Runs the leader's hearing of each report, so that a run can measure it. */
    public Consumer<Runnable> aroundReport = Runnable::run;

    final List<SimulatedNimbus> nimbuses = new ArrayList<>();
    final List<SimulatedMachine> machines = new ArrayList<>();
    int slowestPlanningMillis = 20;

    World(long seed, Planner planner, Path codeFolder) {
        this.planner = planner;
        this.codeFolder = codeFolder;
        timeline = new Timeline(seed);
        network = new Network(timeline);
        auditor = new Auditor(this);
        store = new SimulatedStore(timeline, network, auditor);
        operator = new SimulatedOperator(this);
    }

    /** Starts the daemons, and lets them find each other. */
    void start(int machineCount) {
        nimbuses.add(new SimulatedNimbus(this, "nimbus0"));
        nimbuses.add(new SimulatedNimbus(this, "nimbus1"));
        while (machines.size() < machineCount) {
            machines.add(new SimulatedMachine(this, "m" + machines.size()));
        }
        timeline.runFor(4_000);
    }

    /** Runs until the cluster is as its records say, and fails if that takes too long. */
    void converge() {
        Convergence convergence = new Convergence(this);
        timeline.runUntil(convergence::isReached, LONGEST_HEALING_MILLIS);
        convergence.check();
    }

    /** Returns the Nimbus that the store names as the leader. */
    public Optional<SimulatedNimbus> elected() {
        return nimbuses.stream()
                .filter(nimbus -> nimbus.life() == store.leader())
                .findAny();
    }

    /** Returns a Nimbus that tells a client that it leads. It may be wrong. */
    public Optional<SimulatedNimbus> anyLeader() {
        List<SimulatedNimbus> claimants = nimbuses.stream()
                .filter(nimbus -> nimbus.leads() && nimbus.life().isAwake())
                .toList();
        return claimants.isEmpty() ? Optional.empty() : Optional.of(timeline.oneOf(claimants));
    }

    public long planningMillis() {
        return timeline.between(1, slowestPlanningMillis);
    }

    /** Adds a line to the story of this run, which is logged when one seed is run alone. */
    public void note(String event) {
        LOG.info("{} ms: {}", timeline.now(), event);
    }

    List<SimulatedWorker> workers() {
        return machines.stream().flatMap(machine -> machine.workers().stream()).toList();
    }
}
