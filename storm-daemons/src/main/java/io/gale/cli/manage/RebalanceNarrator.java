package io.gale.cli.manage;

import static io.gale.cli.base.TerminalText.count;

import io.gale.cli.base.Output;
import io.gale.cli.base.Refusal;
import io.gale.cli.base.Table;
import io.gale.generated.ExecutorMove;
import io.gale.generated.RebalancePhase;
import io.gale.generated.RebalanceProgress;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.storm.generated.ExecutorInfo;

/** Turns repeated looks at a rebalance into an account that says each thing once. */
final class RebalanceNarrator {
    private static final int MOVES_SHOWN = 40;
    private static final int WORKERS_NAMED = 4;
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(5);

    private final String topology;
    private final Output output;
    private final Set<String> said = new HashSet<>();
    private boolean planShown;
    private Duration lastWord = Duration.ZERO;

    RebalanceNarrator(String topology, Output output) {
        this.topology = topology;
        this.output = output;
    }

    /** Prints what is new, and returns whether the rebalance is still under way. */
    boolean tell(RebalanceProgress progress, Duration elapsed) {
        int saidBefore = said.size();
        RebalancePhase phase = progress.get_phase();
        if (phase == RebalancePhase.CALLED_OFF) {
            throw new Refusal("The rebalance was called off. " + String.join(" ", progress.get_notes()));
        }
        if (phase != RebalancePhase.PLANNING && !planShown) {
            planShown = true;
            showPlan(progress);
        }
        progress.get_notes().forEach(note -> sayOnce("Note: " + note));
        switch (phase) {
            case STARTING_WORKERS -> sayOnce("Preparing workers.");
            case DRAINING -> sayOnce("Spouts paused, draining.");
            case SWITCHING -> sayOnce("Switching to the new layout.");
            case DONE -> output.line("Rebalanced " + topology + "." + pause(progress));
            default -> sayOnce("Planning.");
        }
        if (said.size() > saidBefore) {
            lastWord = elapsed;
        }
        nameStragglers(progress.get_waiting_for(), elapsed);
        return phase != RebalancePhase.DONE;
    }

    private void showPlan(RebalanceProgress progress) {
        if (!progress.get_workers_added().isEmpty()) {
            output.line("Workers to start: " + String.join(", ", progress.get_workers_added()));
        }
        if (!progress.get_workers_removed().isEmpty()) {
            output.line("Workers to stop: " + String.join(", ", progress.get_workers_removed()));
        }
        List<ExecutorMove> moves = progress.get_moves();
        if (!moves.isEmpty()) {
            Table table =
                    new Table().left("COMPONENT").left("TASKS").left("FROM").left("TO");
            moves.stream()
                    .limit(MOVES_SHOWN)
                    .forEach(move -> table.row(
                            move.get_component(),
                            tasks(move.get_tasks()),
                            move.is_set_from_worker() ? move.get_from_worker() : "(new)",
                            move.is_set_to_worker() ? move.get_to_worker() : "(ends)"));
            table.lines().forEach(line -> output.line("  " + line));
        }
        if (moves.size() > MOVES_SHOWN) {
            output.line("  and " + (moves.size() - MOVES_SHOWN) + " more");
        }
        output.line(
                moves.isEmpty()
                        ? "No executor moves."
                        : count(progress.get_executors_kept(), "executor") + " untouched.");
    }

    private void sayOnce(String line) {
        if (said.add(line)) {
            output.line(line);
        }
    }

    private static String tasks(ExecutorInfo tasks) {
        return tasks.get_task_start()
                + (tasks.get_task_end() == tasks.get_task_start() ? "" : "-" + tasks.get_task_end());
    }

    private void nameStragglers(List<String> workers, Duration elapsed) {
        if (!workers.isEmpty() && elapsed.minus(lastWord).compareTo(LONGEST_SILENCE) >= 0) {
            lastWord = elapsed;
            String who = workers.size() > WORKERS_NAMED ? count(workers.size(), "worker") : String.join(", ", workers);
            output.line("  After " + elapsed.toSeconds() + " s, still waiting for " + who + ".");
        }
    }

    private static String pause(RebalanceProgress progress) {
        return progress.get_pause_millis() > 0
                ? " The spouts were paused for " + progress.get_pause_millis() + " ms."
                : "";
    }
}
