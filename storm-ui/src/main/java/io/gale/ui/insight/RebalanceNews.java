package io.gale.ui.insight;

import io.gale.generated.ExecutorMove;
import io.gale.generated.RebalancePhase;
import io.gale.generated.RebalanceProgress;
import io.gale.ui.view.Tone;
import io.gale.ui.view.Units;

/** How a rebalance is going, or how it went, in words. */
public record RebalanceNews(boolean over, Tone tone, String text) {
    public static RebalanceNews of(RebalanceProgress progress) {
        RebalancePhase phase = progress.get_phase();
        String text = switch (phase) {
            case PLANNING -> "Planning the rebalance.";
            case STARTING_WORKERS -> "Starting workers. The topology runs on.";
            case DRAINING -> "The spouts are paused while the queues drain.";
            case SWITCHING -> "Switching to the new executors.";
            case DONE -> outcome(progress);
            case CALLED_OFF -> "The rebalance was called off.";
        };
        Tone tone = switch (phase) {
            case DONE -> progress.get_notes().isEmpty() ? Tone.GOOD : Tone.WARN;
            case CALLED_OFF -> Tone.BAD;
            default -> Tone.QUIET;
        };
        return new RebalanceNews(
                tone != Tone.QUIET, tone, (text + " " + String.join(" ", progress.get_notes())).strip());
    }

    private static String outcome(RebalanceProgress progress) {
        long started = progress.get_moves().stream()
                .filter(ExecutorMove::is_set_to_worker)
                .count();
        if (started == 0) {
            return "Rebalanced. No executor had to move.";
        }
        return "Rebalanced: " + Units.count(started, "executor") + " started and " + progress.get_executors_kept()
                + " kept. The spouts paused for " + Units.exact(progress.get_pause_millis()) + " ms.";
    }
}
