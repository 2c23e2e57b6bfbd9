package io.gale.ui.insight;

import io.gale.generated.Bottleneck;
import io.gale.generated.TopologyGlance;
import io.gale.generated.Verdict;
import io.gale.generated.WorkerState;
import io.gale.ui.insight.Finding.Step;
import io.gale.ui.view.Tone;
import io.gale.ui.view.Units;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.storm.generated.TopologySummary;
import org.jspecify.annotations.Nullable;

/** Judges a topology. It is healthy only if nothing at all is found: ACTIVE alone says no more than that it exists. */
public final class Health {
    /** From this part of its tuples on, a component is failing, and not just unlucky. */
    public static final double FAILING = 0.01;

    private static final long RECENT_MILLIS = Duration.ofMinutes(5).toMillis();
    private static final int STARTING_SECS = 60;

    /** After so many failures in a row, a worker that is up for the moment is not to be trusted. */
    private static final int KEEPS_FAILING = 3;

    /** How Gale's schedulers say that something is lacking. A user's own may say anything, even if all is well. */
    private static final Pattern SHORTFALL = Pattern.compile("^(Has \\d+ of |Not running: |Executors .*wait: )");

    private static final double ROUNDING = 1e-3;

    private final TopologySummary topology;
    private final List<WorkerState> workers;
    private final long nowMillis;
    private final List<Finding> findings = new ArrayList<>();

    private Health(TopologySummary topology, List<WorkerState> workers, long nowMillis) {
        this.topology = topology;
        this.workers = workers;
        this.nowMillis = nowMillis;
    }

    /**
     * Returns at least one finding, worst first.
     *
     * @param glance null if Nimbus has not sampled the topology yet
     */
    public static List<Finding> of(
            TopologySummary topology, @Nullable TopologyGlance glance, List<WorkerState> workers, long nowMillis) {
        Health health = new Health(topology, workers, nowMillis);
        switch (topology.get_status()) {
            case "KILLED" ->
                health.add(Tone.QUIET, "Killed", "Its spouts are paused, and its workers stop when the wait is over.");
            case "BROKEN" -> health.add(Tone.BAD, "Broken", health.remarks());
            default -> health.examine(glance);
        }
        health.findings.sort(Comparator.comparing(Finding::tone));
        return List.copyOf(health.findings);
    }

    private void examine(@Nullable TopologyGlance glance) {
        examineWorkers();
        boolean rebalancing = topology.get_status().equals("REBALANCING");
        if (glance != null) {
            examineFailures(glance);
            if (!rebalancing) {
                examineBottleneck(glance.get_bottleneck());
            }
            examineRecentPast(glance);
        }
        if (rebalancing) {
            add(Tone.QUIET, "Rebalancing", "Executors are moving. The spouts pause only for the switch.");
        } else if (topology.get_status().equals("INACTIVE")) {
            add(Tone.QUIET, "Deactivated", "Its spouts are paused until it is activated. Its bolts run on.");
        } else if (findings.isEmpty()) {
            conclude(glance);
        }
    }

    private void examineWorkers() {
        List<WorkerState> failing = workers.stream()
                .filter(worker -> worker.get_failures() >= (worker.is_set_uptime_secs() ? KEEPS_FAILING : 1))
                .toList();
        long absent =
                workers.stream().filter(worker -> !worker.is_set_uptime_secs()).count();
        if (!failing.isEmpty()) {
            WorkerState first = failing.get(0);
            String others = failing.size() == 1 ? "" : " (and " + (failing.size() - 1) + " more)";
            String text = "The worker at " + first.get_id().get_host() + ":"
                    + first.get_id().get_port() + others
                    + (first.get_failures() >= KEEPS_FAILING ? " keeps failing. " : " is down. ") + first.get_problem();
            findings.add(new Finding(Tone.BAD, "Worker down", text, Step.SEE_WORKERS));
        } else if (absent > 0 && topology.get_uptime_secs() > STARTING_SECS) {
            String text = "Nimbus does not hear from " + absent + " of " + Units.count(workers.size(), "worker") + ".";
            findings.add(new Finding(Tone.BAD, "Worker silent", text, Step.SEE_WORKERS));
        }
        if (SHORTFALL.matcher(remarks()).find()
                || (hasUnplacedExecutors() && !remarks().isEmpty())) {
            if (workers.isEmpty()) {
                add(Tone.BAD, "Not running", remarks());
            } else {
                add(Tone.WARN, "Short of workers", remarks());
            }
        }
    }

    /** Every executor asks for some CPU, and only those that are placed are assigned it. */
    private boolean hasUnplacedExecutors() {
        return workers.isEmpty() || topology.get_requested_cpu() - topology.get_assigned_cpu() > ROUNDING;
    }

    private void examineFailures(TopologyGlance glance) {
        if (!glance.is_set_failing_component()) {
            return;
        }
        String component = glance.get_failing_component();
        boolean many = glance.get_failing_share() >= FAILING;
        String text = (many ? Units.percent(glance.get_failing_share()) : "Under 1%") + " of the tuples of " + component
                + " fail.";
        findings.add(new Finding(
                many ? Tone.BAD : Tone.WARN, many ? "Failing" : "Some failures", text, Step.SEE_COMPONENT, component));
    }

    private void examineBottleneck(Bottleneck bottleneck) {
        String label = switch (bottleneck.get_verdict()) {
            case UNKNOWN, KEEPING_UP -> null;
            case STUCK -> "Stuck";
            case NEEDS_EXECUTORS, NEEDS_TASKS -> "Bottleneck";
            case SKEWED -> "Skewed";
            case NEEDS_CPU -> "Out of CPU";
            case PENDING_LIMIT -> "Pending limit";
            case SLOW_LINKS -> "Slow links";
        };
        if (label != null) {
            Step step = bottleneck.is_set_rebalance()
                    ? Step.REBALANCE
                    : bottleneck.is_set_component() ? Step.SEE_COMPONENT : Step.NONE;
            Tone tone = bottleneck.get_verdict() == Verdict.STUCK ? Tone.BAD : Tone.WARN;
            findings.add(new Finding(tone, label, bottleneck.get_explanation(), step, bottleneck.get_component()));
        }
    }

    private void examineRecentPast(TopologyGlance glance) {
        if (nowMillis - glance.get_last_restart_millis() < RECENT_MILLIS) {
            String text = "A worker restarted " + Units.ago(glance.get_last_restart_millis(), nowMillis) + ".";
            findings.add(new Finding(Tone.WARN, "Restarted", text, Step.SEE_WORKERS));
        }
        if (nowMillis - glance.get_last_error_millis() < RECENT_MILLIS) {
            String text = "The latest error was " + Units.ago(glance.get_last_error_millis(), nowMillis) + ".";
            findings.add(new Finding(Tone.WARN, "Errors", text, Step.SEE_ERRORS));
        }
    }

    private void conclude(@Nullable TopologyGlance glance) {
        if (glance == null) {
            add(Tone.QUIET, "Starting", "There are no figures yet.");
        } else if (glance.get_bottleneck().get_verdict() == Verdict.UNKNOWN) {
            add(Tone.QUIET, "Starting", glance.get_bottleneck().get_explanation());
        } else if (glance.get_latest().get_emitted() == 0) {
            add(Tone.GOOD, "Idle", "Nothing is wrong, but its spouts have emitted nothing for ten seconds.");
        } else {
            add(Tone.GOOD, "Healthy", glance.get_bottleneck().get_explanation());
        }
    }

    private String remarks() {
        return Objects.requireNonNullElse(topology.get_sched_status(), "");
    }

    private void add(Tone tone, String label, String text) {
        findings.add(new Finding(tone, label, text, Step.NONE));
    }
}
