package io.gale.nimbus;

import static java.util.Objects.requireNonNull;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Assignment;
import io.gale.cluster.Handover;
import io.gale.cluster.Rebalance;
import io.gale.cluster.Shape;
import io.gale.cluster.TopologyRecord;
import io.gale.scheduler.Slot;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns the scheduler's proposals into changes of records. Pure.
 *
 * <p>Executors that run nowhere are placed at once, and running ones move only by a handover. Records are written one
 * by one and a leader may die between two, so each change is safe by itself: it takes no slot that another record
 * holds. A topology that is to get another's slot waits for a later round.
 */
final class Placements {
    private Placements() {}

    /** Returns the records to store. */
    static List<TopologyRecord> decide(
            Map<String, TopologyRecord> topologies, List<Proposal> proposals, Predicate<Slot> isLost) {
        Map<Slot, String> holders = new HashMap<>();
        topologies.forEach((id, topology) -> topology.workers().forEach(w -> holders.put(Roster.slotOf(w), id)));
        List<TopologyRecord> changes = new ArrayList<>();
        List<Proposal> blocked = new ArrayList<>();
        for (Proposal proposal : proposals) {
            String id = proposal.basis().id();
            TopologyRecord topology = topologies.get(id);
            if (topology == null
                    || isStale(proposal, topology)
                    || slots(proposal).anyMatch(isLost)) {
                continue;
            }
            if (slots(proposal).anyMatch(slot -> !holders.getOrDefault(slot, id).equals(id))) {
                blocked.add(proposal);
                continue;
            }
            Rebalance rebalance = proposal.rebalance();
            TopologyRecord next = rebalance == null
                    ? follow(topology, proposal, isLost)
                    : reshape(topology, rebalance, proposal, isLost);
            if (!next.equals(topology)) {
                changes.add(next);
            }
        }
        boolean stuck = changes.isEmpty()
                && topologies.values().stream().allMatch(t -> t.moving().isEmpty());
        return stuck ? breakDeadlock(topologies, deadlocked(blocked, holders)) : changes;
    }

    private static boolean isStale(Proposal proposal, TopologyRecord now) {
        TopologyRecord then = proposal.basis();
        return then.moving().isPresent()
                || now.moving().isPresent()
                || then.freshEpoch() != now.freshEpoch()
                || !Objects.equals(then.rebalance(), now.rebalance());
    }

    private static TopologyRecord follow(TopologyRecord topology, Proposal proposal, Predicate<Slot> isLost) {
        List<AssignedWorker> living = living(topology, isLost);
        if (living.isEmpty() && proposal.workers().isEmpty()) {
            return topology; // With nowhere else to go, it waits for its supervisors to return.
        }
        List<AssignedWorker> filled = fill(living, proposal.workers());
        TopologyRecord next = sameSlots(filled, topology.assignment().workers())
                ? topology
                : topology.withAssignment(new Assignment(topology.freshEpoch(), filled));
        if (sameSlots(filled, proposal.workers()) || !proposal.mayMove() || topology.isKilled()) {
            return next;
        }
        Assignment target = new Assignment(next.freshEpoch(), proposal.workers());
        return next.withHandover(
                Handover.begin(next.assignment(), target, next.shape(), 0, proposal.waitSecs(), List.of()));
    }

    private static TopologyRecord reshape(
            TopologyRecord topology, Rebalance rebalance, Proposal proposal, Predicate<Slot> isLost) {
        List<String> notes = new ArrayList<>(rebalance.notes());
        if (!proposal.status().isEmpty()) {
            notes.add(proposal.status());
        }
        Assignment from = topology.assignment();
        Assignment to = new Assignment(topology.freshEpoch(), proposal.workers());
        Shape shape = rebalance.shape();
        Handover handover =
                Handover.begin(from, to, shape, rebalance.number(), rebalance.waitSecs(), List.copyOf(notes));
        TopologyRecord settled = topology.withRebalance(null);
        if (living(topology, isLost).isEmpty()) {
            return settled.withShape(shape).withAssignment(to).withHandover(handover.at(Handover.Step.DONE));
        }
        if (!proposal.complete()) {
            return settled.withHandover(handover.calledOff("The scheduler found no room for the new shape."));
        }
        if (sameSlots(from.workers(), to.workers())
                && shape.overrides().equals(topology.shape().overrides())) {
            return settled.withShape(shape).withHandover(handover.at(Handover.Step.DONE));
        }
        return topology.withHandover(handover);
    }

    /** Returns the proposed executors, with those that run left where they are. */
    private static List<AssignedWorker> fill(List<AssignedWorker> living, List<AssignedWorker> proposed) {
        Map<TaskRange, AssignedWorker> running = new Assignment(0, living).byExecutor();
        Map<Slot, AssignedWorker> workers = new LinkedHashMap<>();
        Map<Slot, List<TaskRange>> executors = new HashMap<>();
        new Assignment(0, proposed).byExecutor().forEach((executor, wanted) -> {
            AssignedWorker worker = running.getOrDefault(executor, wanted);
            workers.putIfAbsent(Roster.slotOf(worker), worker);
            executors
                    .computeIfAbsent(Roster.slotOf(worker), slot -> new ArrayList<>())
                    .add(executor);
        });
        return workers.values().stream()
                .map(w -> new AssignedWorker(
                        w.supervisorId(),
                        w.host(),
                        w.port(),
                        w.heapMb(),
                        requireNonNull(executors.get(Roster.slotOf(w)))))
                .toList();
    }

    /** Leaves out those that wait, however indirectly, only for topologies that are free to move or to end. */
    private static List<Proposal> deadlocked(List<Proposal> blocked, Map<Slot, String> holders) {
        List<Proposal> left = new ArrayList<>(blocked);
        Set<String> waiting = new HashSet<>();
        do {
            waiting.clear();
            left.forEach(proposal -> waiting.add(proposal.basis().id()));
        } while (left.removeIf(proposal -> slots(proposal)
                .map(holders::get)
                .noneMatch(holder ->
                        waiting.contains(holder) && !proposal.basis().id().equals(holder))));
        return left;
    }

    /** Topologies that want each other's slots cannot both hand over. One stops its workers on those slots. */
    private static List<TopologyRecord> breakDeadlock(Map<String, TopologyRecord> topologies, List<Proposal> blocked) {
        for (Proposal yielding : blocked) {
            Set<Slot> claimed = blocked.stream()
                    .filter(other -> !other.equals(yielding))
                    .flatMap(Placements::slots)
                    .collect(Collectors.toSet());
            TopologyRecord topology =
                    requireNonNull(topologies.get(yielding.basis().id()));
            List<AssignedWorker> kept = living(topology, claimed::contains);
            if (kept.size() < topology.assignment().workers().size()) {
                return List.of(topology.withAssignment(new Assignment(topology.freshEpoch(), kept)));
            }
        }
        return List.of();
    }

    private static List<AssignedWorker> living(TopologyRecord topology, Predicate<Slot> isLost) {
        return topology.assignment().workers().stream()
                .filter(worker -> !isLost.test(Roster.slotOf(worker)))
                .toList();
    }

    private static boolean sameSlots(List<AssignedWorker> one, List<AssignedWorker> other) {
        return executorsBySlot(one).equals(executorsBySlot(other));
    }

    private static Map<Slot, List<TaskRange>> executorsBySlot(List<AssignedWorker> workers) {
        return workers.stream().collect(Collectors.toMap(Roster::slotOf, AssignedWorker::executors));
    }

    private static Stream<Slot> slots(Proposal proposal) {
        return proposal.workers().stream().map(Roster::slotOf);
    }
}
