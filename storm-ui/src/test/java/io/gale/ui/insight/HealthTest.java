package io.gale.ui.insight;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.generated.Bottleneck;
import io.gale.generated.HistoryPoint;
import io.gale.generated.TopologyGlance;
import io.gale.generated.Verdict;
import io.gale.generated.WorkerId;
import io.gale.generated.WorkerState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.TopologySummary;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HealthTest {
    private static final long NOW = 1_000_000_000;

    private final TopologySummary topology = new TopologySummary("t-1-1", "t", 2, 2, 1, 600, "ACTIVE");
    private final TopologyGlance glance =
            new TopologyGlance("t-1-1", new Bottleneck(Verdict.KEEPING_UP, ""), new HistoryPoint(), List.of());
    private final WorkerState worker = new WorkerState(new WorkerId("t-1-1", "host", 6700), "s", Map.of(), 0, "");
    private final List<WorkerState> workers = new ArrayList<>(List.of(worker));

    @BeforeEach
    void run() {
        worker.set_uptime_secs(600);
        glance.get_latest().set_emitted(5);
    }

    @Test
    void isHealthyOnlyWhileNothingIsFound() {
        topology.set_sched_status("Pinned as asked");
        glance.set_last_error_millis(NOW - 301_000);
        assertThat(labels()).containsExactly("Healthy");

        glance.get_latest().set_emitted(0);
        assertThat(labels()).containsExactly("Idle");

        glance.set_last_error_millis(NOW - 1_000);
        assertThat(labels()).containsExactly("Errors");
    }

    @Test
    void saysAllThatIsWrongWorstFirst() {
        topology.set_sched_status("Has 1 of 2 workers: no slot is free (1 in use).");
        glance.get_bottleneck().set_verdict(Verdict.SKEWED);
        glance.set_last_restart_millis(NOW);
        glance.set_failing_component("bolt");
        glance.set_failing_share(0.2);

        assertThat(labels()).containsExactly("Failing", "Short of workers", "Skewed", "Restarted");
    }

    @Test
    void aWorkerThatIsNotUpIsStartingThenSilentOrDownWithItsCause() {
        worker.unset_uptime_secs();
        glance.get_bottleneck().set_verdict(Verdict.UNKNOWN);
        assertThat(labels()).containsExactly("Worker silent");

        topology.set_uptime_secs(3);
        assertThat(labels()).containsExactly("Starting");

        worker.set_failures(1);
        worker.set_problem("It ran out of memory.");
        assertThat(Health.of(topology, null, workers, NOW))
                .extracting(Finding::text)
                .containsExactly("The worker at host:6700 is down. It ran out of memory.");

        worker.set_failures(3);
        worker.set_uptime_secs(1);
        assertThat(labels()).containsExactly("Worker down");
    }

    @Test
    void anActiveTopologyWithoutSlotsIsNotRunning() {
        workers.clear();
        topology.set_sched_status("Not running: no supervisor is up.");

        assertThat(labels()).containsExactly("Not running");
    }

    @Test
    void executorsThatAUsersSchedulerLeavesWaitingAreFoundWhateverItsWords() {
        topology.set_sched_status("store waits for a slot on a supervisor marked ssd");
        glance.get_bottleneck().set_verdict(Verdict.UNKNOWN);
        topology.set_requested_cpu(30);
        topology.set_assigned_cpu(20);
        assertThat(labels()).containsExactly("Short of workers");
        workers.clear();
        assertThat(labels()).containsExactly("Not running");
    }

    private List<String> labels() {
        return Health.of(topology, glance, workers, NOW).stream()
                .map(Finding::label)
                .toList();
    }
}
