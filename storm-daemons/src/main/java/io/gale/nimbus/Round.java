package io.gale.nimbus;

import static java.util.Objects.requireNonNull;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Assignment;
import io.gale.cluster.Handover;
import io.gale.cluster.Rebalance;
import io.gale.cluster.Shape;
import io.gale.cluster.Submission;
import io.gale.cluster.TopologyRecord;
import io.gale.scheduler.Demand;
import io.gale.scheduler.Node;
import io.gale.scheduler.Plan;
import io.gale.scheduler.Slot;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One question to the scheduler. It is a snapshot, so another thread can answer it while the leader goes on. */
final class Round {
    private final List<Node> nodes;
    private final List<Question> questions = new ArrayList<>();

    private record Question(
            TopologyRecord topology, @Nullable Rebalance rebalance, Demand demand, int waitSecs) {}

    Round(Collection<TopologyRecord> topologies, Definition.Source definitions, Roster roster, long now) {
        Set<Slot> withheld = new HashSet<>();
        for (TopologyRecord topology : topologies) {
            Optional<Definition> definition = definitions.of(topology.submission());
            definition.ifPresent(found -> questions.add(question(topology, found, roster, now)));
            List<AssignedWorker> unseen = definition.isEmpty()
                    ? topology.workers()
                    : topology.moving().map(Handover::leaving).orElse(List.of());
            unseen.forEach(worker -> withheld.add(Roster.slotOf(worker)));
        }
        List<AssignedWorker> assigned = topologies.stream()
                .flatMap(topology -> topology.workers().stream())
                .toList();
        nodes = roster.nodes(assigned, withheld, now);
    }

    List<Node> nodes() {
        return nodes;
    }

    List<Demand> demands() {
        return questions.stream().map(Question::demand).toList();
    }

    /** Reads the scheduler's answer. */
    List<Proposal> proposals(Map<String, Plan> plans, Predicate<String> mayMove) {
        Map<String, String> hosts = nodes.stream().collect(Collectors.toMap(Node::id, Node::host));
        List<Proposal> proposals = new ArrayList<>();
        for (Question question : questions) {
            String id = question.demand().id();
            Plan plan = requireNonNull(plans.get(id));
            boolean complete =
                    plan.executors().size() == question.demand().executors().size();
            proposals.add(new Proposal(
                    question.topology(),
                    question.rebalance(),
                    workers(plan, hosts),
                    complete,
                    plan.status(),
                    mayMove.test(id),
                    question.waitSecs()));
        }
        return proposals;
    }

    private static Question question(TopologyRecord topology, Definition definition, Roster roster, long now) {
        // A topology in a handover is shown as it will be.
        Assignment assignment = topology.moving().map(Handover::to).orElse(topology.assignment());
        Map<TaskRange, Slot> current = new HashMap<>();
        Map<Slot, Integer> heapMb = new HashMap<>();
        boolean anyLost = false;
        for (AssignedWorker worker : assignment.workers()) {
            Slot slot = Roster.slotOf(worker);
            if (roster.isLost(slot, now)) {
                anyLost = true;
            } else {
                worker.executors().forEach(executor -> current.put(executor, slot));
                if (worker.heapMb() > 0) {
                    heapMb.put(slot, worker.heapMb());
                }
            }
        }
        // A handover needs all its workers, so a rebalance waits until the lost ones are replaced.
        boolean ready = topology.moving().isEmpty() && (!anyLost || current.isEmpty());
        Rebalance rebalance = ready ? topology.rebalance() : null;
        Shape shape = rebalance != null ? rebalance.shape() : topology.comingShape();

        Submission submission = topology.submission();

        Demand demand = new Demand(
                submission.id(),
                submission.name(),
                submission.owner(),
                (int) (submission.submittedAtMillis() / 1000),
                shape.applyTo(definition.conf()),
                definition.topologyIn(shape),
                shape.workers(),
                submission.executorsIn(shape),
                current,
                heapMb,
                rebalance != null);
        return new Question(topology, rebalance, demand, definition.defaultWaitSecs(shape));
    }

    private static List<AssignedWorker> workers(Plan plan, Map<String, String> hosts) {
        Map<Slot, List<TaskRange>> bySlot = new LinkedHashMap<>();
        new TreeMap<>(plan.executors())
                .forEach((executor, slot) -> bySlot.computeIfAbsent(slot, unused -> new ArrayList<>())
                        .add(executor));
        List<AssignedWorker> workers = new ArrayList<>();
        bySlot.forEach((slot, executors) -> workers.add(new AssignedWorker(
                slot.supervisorId(),
                requireNonNull(hosts.get(slot.supervisorId())),
                slot.port(),
                plan.heapMb().getOrDefault(slot, 0),
                List.copyOf(executors))));
        return workers;
    }
}
