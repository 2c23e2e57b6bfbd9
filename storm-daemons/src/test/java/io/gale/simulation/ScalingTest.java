package io.gale.simulation;

import static io.gale.simulation.Invariant.A_STEADY_CLUSTER_WRITES_NOTHING;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.TopologyRecord;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.apache.storm.generated.RebalanceOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Runs one script on clusters of growing size, with 2 workers and 20 executors for each supervisor. */
class ScalingTest {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final int TOPOLOGIES = 10;

    private static Stage stage;

    /** Times are of the CPU, which other programs on the machine do not lengthen. */
    private record Figures(
            int supervisors, int topologies, long roundNanos, double reportNanos, long writes, int largestRecord) {
        String row() {
            return "| %,d | %,d | %d | %,.0f ms | %,.1f us | %,d | %,d KiB |"
                    .formatted(
                            supervisors,
                            supervisors * 20,
                            topologies,
                            roundNanos / 1e6,
                            reportNanos / 1e3,
                            writes,
                            largestRecord / 1024);
        }
    }

    @BeforeAll
    static void setStage(@TempDir Path folder) throws IOException {
        stage = new Stage(folder, false);
    }

    @AfterAll
    static void clearStage() {
        stage.close();
    }

    @Test
    void aLargerClusterWritesNoMoreOften() {
        assertThat(measure(100, 2).writes()).isEqualTo(measure(10, 2).writes());
    }

    @Test
    @EnabledIfSystemProperty(named = "gale.simulation.scaling", matches = "true")
    void printsHowTheWorkGrowsUpToAThousandSupervisors() {
        measure(100, TOPOLOGIES); // For the JIT compiler.
        System.out.println("| Supervisors | Executors | Topologies | Longest scheduling round"
                + " | One report in a rebalance | ZooKeeper writes | Largest record |");
        for (int supervisors : List.of(100, 250, 500, 1_000)) {
            System.out.println(measure(supervisors, TOPOLOGIES).row());
        }
    }

    /** Submits the topologies, rebalances one, loses a machine, then loses the leader. */
    private static Figures measure(int supervisors, int topologies) {
        LongSummaryStatistics rounds = new LongSummaryStatistics();
        Planner timed = (nodes, demands) -> {
            long before = schedulingNanos();
            var plans = stage.scheduling.plan(nodes, demands);
            rounds.accept(schedulingNanos() - before);
            return plans;
        };
        World world = new World(0, timed, stage.folder);
        world.start(supervisors);
        int workers = 2 * supervisors / topologies;
        for (int count = 0; count < topologies; count++) {
            world.operator.submit(workers, 10 * workers);
        }
        world.converge();

        TopologyRecord first = world.auditor.records.get("t0");
        RebalanceOptions options = new RebalanceOptions();
        options.set_num_workers(workers + workers / 4);
        LongSummaryStatistics reports = new LongSummaryStatistics();
        world.aroundReport = hear -> {
            boolean moving = world.auditor.records.get("t0").moving().isPresent();
            long writes = world.store.writes();
            long before = THREADS.getCurrentThreadCpuTime();
            hear.run();
            // A write would count the auditor's checks too.
            if (moving && world.store.writes() == writes) {
                reports.accept(THREADS.getCurrentThreadCpuTime() - before);
            }
        };
        world.auditor.calm = true;
        world.operator.rebalance("t0", options);
        world.converge();
        world.auditor.calm = false;
        world.aroundReport = Runnable::run;

        String host = first.workers().get(0).host();
        world.machines.stream()
                .filter(machine -> machine.host().equals(host))
                .forEach(machine -> new Mischief(world, topologies).takeDown(machine, 3_600_000));
        world.converge();

        long writes = world.store.writes();
        world.store.expire(world.store.leader().host());
        world.timeline.runFor(15_000);
        world.converge();
        A_STEADY_CLUSTER_WRITES_NOTHING.check(world.store.writes() == writes, supervisors);
        return new Figures(
                supervisors, topologies, rounds.getMax(), reports.getAverage(), writes, world.store.largestRecord());
    }

    /** A round is prepared on the caller's thread, and run on the scheduler's own. */
    private static long schedulingNanos() {
        return THREADS.getCurrentThreadCpuTime() + THREADS.getThreadCpuTime(stage.schedulerThreadId);
    }
}
