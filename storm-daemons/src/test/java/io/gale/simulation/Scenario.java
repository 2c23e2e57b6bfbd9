package io.gale.simulation;

import static io.gale.simulation.Invariant.A_REBALANCE_MOVES_THINGS_ONCE;
import static io.gale.simulation.Invariant.A_STEADY_CLUSTER_WRITES_NOTHING;
import static io.gale.simulation.Invariant.NOTHING_HEALTHY_MOVES_OR_RESTARTS;

import io.gale.cluster.Handover.Step;
import io.gale.cluster.TopologyRecord;
import io.gale.worker.SimulatedWorker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The kinds of run. The fewer faults one has, the more it can demand. */
enum Scenario {
    /** Commands alone, many of them in the middle of a handover. */
    COMMANDS {
        @Override
        void disturb(World world, Mischief mischief) {
            world.auditor.calm = true;
            duringHandovers(world, 0.15, mischief::command);
            repeat(world, 20, 3_000, mischief::anyCommand);
        }
    },

    /** Nimbuses and ZooKeeper come and go, under topologies that are well. */
    OUTAGES {
        @Override
        void disturb(World world, Mischief mischief) {
            expectNoChange(world, mischief, List.of(mischief::nimbusFault, mischief::outage));
        }
    },

    /** Supervisors and Nimbuses come and go, under topologies that are well. */
    RESTARTS {
        @Override
        void disturb(World world, Mischief mischief) {
            expectNoChange(world, mischief, List.of(mischief::nimbusFault, mischief::supervisorFault));
        }
    },

    /** The leader is lost during one rebalance, in a cluster that has room for it. */
    TAKEOVER {
        @Override
        void disturb(World world, Mischief mischief) {
            mischief.submit();
            world.converge();
            List<Long> switches = new ArrayList<>();
            world.auditor.onStep = topology -> {
                if (topology.handover().step() == Step.SWITCH) {
                    switches.add(topology.assignment().epoch());
                }
            };
            mischief.rebalance(world.auditor.records.get(world.auditor.records.firstKey()));
            world.timeline.runFor(world.timeline.between(0, world.timeline.happens(0.5) ? 5 : 3_000));
            mischief.nimbusFault();
            mischief.waitUntilOver();
            world.converge();
            A_REBALANCE_MOVES_THINGS_ONCE.check(switches.size() <= 1, switches);
        }
    },

    /** Every command and every fault at once, on a bad network. */
    MAYHEM {
        @Override
        void disturb(World world, Mischief mischief) {
            world.network.degrade(0.05, 0.02);
            world.store.doubt(0.02);
            world.slowestPlanningMillis = 2_000;
            duringHandovers(world, 0.3, topology -> {
                if (world.timeline.happens(0.3)) {
                    mischief.command(topology);
                } else {
                    mischief.anyFault();
                }
            });
            repeat(world, 40, 8_000, () -> {
                mischief.anyCommand();
                if (world.timeline.happens(0.5)) {
                    mischief.anyFault();
                }
            });
        }
    };

    abstract void disturb(World world, Mischief mischief);

    /** Disturbs a new cluster, then checks that it heals and stays still. */
    void run(World world, int machines) {
        world.start(machines);
        Mischief mischief = new Mischief(world, Math.max(3, machines / 10));
        disturb(world, mischief);

        world.auditor.onStep = topology -> {};
        world.network.degrade(0, 0);
        world.store.doubt(0);
        world.timeline.runFor(1_000);
        mischief.waitUntilOver();
        world.converge();

        // The last errors are stored within seconds.
        world.timeline.runFor(25_000);
        world.converge();
        long writes = world.store.writes();
        world.timeline.runFor(25_000);
        A_STEADY_CLUSTER_WRITES_NOTHING.check(world.store.writes() == writes, world.store.writes() - writes);
    }

    private static void expectNoChange(World world, Mischief mischief, List<Runnable> faults) {
        repeat(world, Math.max(2, world.machines.size() / 10), 100, mischief::submit);
        world.converge();
        Map<String, TopologyRecord> records = Map.copyOf(world.auditor.records);
        List<SimulatedWorker> workers = world.workers();
        world.network.degrade(0.02, 0.01);
        repeat(world, 8, 30_000, () -> world.timeline.oneOf(faults).run());
        mischief.waitUntilOver();
        world.timeline.runFor(40_000);
        NOTHING_HEALTHY_MOVES_OR_RESTARTS.check(
                world.auditor.records.equals(records) && world.workers().equals(workers), workers, world.workers());
    }

    private static void duringHandovers(World world, double probability, Consumer<TopologyRecord> act) {
        world.auditor.onStep = topology -> {
            if (world.timeline.happens(probability)) {
                world.timeline.after(world.timeline.between(0, 300), () -> act.accept(topology));
            }
        };
    }

    private static void repeat(World world, int times, int longestGapMillis, Runnable act) {
        for (int turn = 0; turn < times; turn++) {
            act.run();
            world.timeline.runFor(world.timeline.between(1, longestGapMillis));
        }
    }
}
