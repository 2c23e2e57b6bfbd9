package io.gale.nimbus;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Handover;
import io.gale.cluster.Rebalance;
import io.gale.cluster.TopologyRecord;
import io.gale.generated.ExecutorMove;
import io.gale.generated.RebalancePhase;
import io.gale.generated.RebalanceProgress;
import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.storm.generated.ExecutorInfo;

/** Tells the command line what a topology's latest rebalance moves, and how far it is. */
final class RebalanceReport {
    private RebalanceReport() {}

    static RebalanceProgress of(Leader leader, TopologyRecord topology) {
        Rebalance wanted = topology.rebalance();
        Handover handover = topology.handover();
        if (wanted != null
                && topology.moving()
                        .filter(move -> move.rebalance() == wanted.number())
                        .isEmpty()) {
            List<String> notes = new ArrayList<>(wanted.notes());
            // What the scheduler last said of slots is about the former shape. The handover will bring its own note.
            leader.schedulerFailure().ifPresent(notes::add);
            return unplanned(RebalancePhase.PLANNING, notes);
        }
        if (topology.isKilled()) {
            return unplanned(RebalancePhase.CALLED_OFF, List.of(topology.name() + " has been killed."));
        }
        if (handover == null || handover.rebalance() == 0) {
            return unplanned(RebalancePhase.DONE, List.of());
        }
        List<ExecutorMove> moves =
                moves(handover, TaskLayout.of(topology.submission().taskCounts()));
        long begun = moves.stream().filter(ExecutorMove::is_set_to_worker).count();
        RebalanceProgress progress = new RebalanceProgress(
                phase(handover.step()),
                moves,
                (int) (handover.to().byExecutor().size() - begun),
                addresses(handover.joining()),
                addresses(handover.leaving()),
                handover.notes(),
                addresses(leader.awaited(topology)));
        if (handover.step() == Handover.Step.DONE) {
            progress.set_pause_millis(handover.pauseMillis());
        }
        return progress;
    }

    private static List<ExecutorMove> moves(Handover handover, TaskLayout layout) {
        Map<TaskRange, AssignedWorker> before = handover.from().byExecutor();
        Map<TaskRange, AssignedWorker> after = handover.to().byExecutor();
        Set<TaskRange> executors = new TreeSet<>(before.keySet());
        executors.addAll(after.keySet());
        List<ExecutorMove> moves = new ArrayList<>();
        for (TaskRange tasks : executors) {
            ExecutorMove move =
                    new ExecutorMove(layout.componentOf(tasks.first()), new ExecutorInfo(tasks.first(), tasks.last()));
            Optional.ofNullable(before.get(tasks)).ifPresent(worker -> move.set_from_worker(worker.address()));
            Optional.ofNullable(after.get(tasks)).ifPresent(worker -> move.set_to_worker(worker.address()));
            if (!Objects.equals(move.get_from_worker(), move.get_to_worker())) {
                moves.add(move);
            }
        }
        return moves;
    }

    private static RebalancePhase phase(Handover.Step step) {
        return switch (step) {
            case PREPARE -> RebalancePhase.STARTING_WORKERS;
            case PAUSE -> RebalancePhase.DRAINING;
            case SWITCH, RESUME -> RebalancePhase.SWITCHING;
            case DONE -> RebalancePhase.DONE;
            case CALLED_OFF -> RebalancePhase.CALLED_OFF;
        };
    }

    private static RebalanceProgress unplanned(RebalancePhase phase, List<String> notes) {
        return new RebalanceProgress(phase, List.of(), 0, List.of(), List.of(), notes, List.of());
    }

    private static List<String> addresses(List<AssignedWorker> workers) {
        return workers.stream().map(AssignedWorker::address).toList();
    }
}
