package io.gale.trident.plan;

import io.gale.config.Settings;
import io.gale.trident.operator.Operator;
import io.gale.trident.operator.Project;
import io.gale.trident.operator.Reply;
import io.gale.trident.operator.Window;
import io.gale.trident.row.Selection;
import io.gale.trident.run.Route;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.storm.Config;
import org.apache.storm.tuple.Fields;

/**
 * Decides what runs together, how wide, and when. It sorts the nodes in three ways:
 *
 * <ul>
 *   <li>a <i>group</i> is connected by streams, and shares its batches;
 *   <li>a <i>stage</i> is connected without repartitioning or by a state, and is one bolt;
 *   <li>a <i>lane</i> is stages connected partition to partition, and shares its parallelism.
 * </ul>
 */
final class Plan {
    final List<Node> nodes;

    private final Clusters groups = new Clusters();
    private final Clusters stages = new Clusters();
    private final Clusters lanes = new Clusters();
    private final Set<Node> awaitingCommit = new HashSet<>();
    private final Set<Node> late = new HashSet<>();

    Plan(List<Node> declared) {
        nodes = new ArrayList<>(declared);
        declared.forEach(this::connect);
        for (List<Node> group : groups.split(declared)) {
            if (group.stream().anyMatch(node -> node.role instanceof Node.Requests)) {
                addReply(group);
            } else {
                findLateNodes(group);
            }
        }
    }

    /** The groups that have tuples, which leaves out states that are only read. */
    List<List<Node>> groups() {
        return groups.split(nodes.stream().filter(node -> !isStatic(node)).toList());
    }

    /** The stages that have work, among some nodes. */
    List<List<Node>> stages(List<Node> among) {
        return stages.split(among).stream()
                .filter(stage -> !stage.stream().allMatch(Plan::isStatic))
                .toList();
    }

    /** Whether rows pass from one node to the next within a task. */
    static boolean isFused(Tap input) {
        return input.partitioning() == null && !(input.node().role instanceof Node.Spout);
    }

    static Partitioning partitioning(Tap input) {
        return Objects.requireNonNullElse(input.partitioning(), Partitioning.IDENTITY);
    }

    boolean awaitsCommit(Node node) {
        return awaitingCommit.contains(node);
    }

    /** Whether a node ends in the commit phase. */
    boolean isLate(Node node) {
        return late.contains(node);
    }

    /** What a state demands; or else the largest hint in the lane, as far as its spouts allow. */
    int parallelism(Node member) {
        int hint = 1;
        int limit = Integer.MAX_VALUE;
        Set<Integer> required = new TreeSet<>();
        for (Node node : nodes) {
            if (!lanes.leader(node).equals(lanes.leader(member))) {
                continue;
            }
            hint = Math.max(hint, node.parallelismHint);
            if (node.role instanceof Node.Holder holder && holder.spec().requiredNumPartitions != null) {
                required.add(holder.spec().requiredNumPartitions);
            } else if (node.role instanceof Node.Spout spout) {
                Settings own =
                        new Settings(Objects.requireNonNullElse(spout.source().settings(), Map.of()));
                limit = Math.min(limit, own.integer(Config.TOPOLOGY_MAX_TASK_PARALLELISM, limit));
            }
        }

        return required.isEmpty() ? Math.min(hint, limit) : only(required, limit);
    }

    private static int only(Set<Integer> required, int limit) {
        int wanted = required.iterator().next();
        if (required.size() > 1 || wanted > limit) {
            throw new IllegalArgumentException("States that require " + required
                    + " partitions run in one bolt, or behind a spout that allows fewer."
                    + " Repartition the stream before each of them.");
        }
        return wanted;
    }

    private void connect(Node node) {
        for (Tap input : node.inputs) {
            groups.join(node, input.node());
            if (isFused(input)) {
                stages.join(node, input.node());
            }
            if (partitioning(input).aim() == Route.Aim.SAME_INDEX) {
                lanes.join(node, input.node());
            }
        }
        if (node.role instanceof Node.Visitor visitor) {
            stages.join(node, visitor.holder());
            lanes.join(node, visitor.holder());
        }
    }

    /** As on Storm, the answer is the output of the operation that was added last. */
    private void addReply(List<Node> group) {
        if (group.stream().filter(node -> node.inputs.isEmpty()).count() > 1) {
            throw new IllegalArgumentException(
                    "A DRPC stream cannot be joined or merged with another source's stream. Read that one's state with stateQuery.");
        }
        if (group.stream().anyMatch(node -> node.role instanceof Node.Work work && work.operator() instanceof Window)) {
            throw new IllegalArgumentException(
                    "A DRPC stream cannot have a window, since each request is a batch of its own.");
        }
        List<Tap> inputs = List.of(
                new Tap(group.get(group.size() - 1), Partitioning.BY_BATCH),
                new Tap(group.get(0), Partitioning.BY_BATCH));
        Node reply = new Node(nodes.size(), new Node.Work(new Reply()), new Fields(), inputs);
        nodes.add(reply);
        connect(reply);
    }

    /** A query beside an update waits with it, so that it sees every batch before its own. */
    private void findLateNodes(List<Node> group) {
        for (List<Node> stage : stages.split(group)) {
            List<Node> writers = stage.stream()
                    .filter(node -> operator(node).filter(Operator::commits).isPresent())
                    .toList();
            awaitingCommit.addAll(writers);
            if (!writers.isEmpty()) {
                stage.stream().filter(node -> node.role instanceof Node.Visitor).forEach(awaitingCommit::add);
            }
        }
        for (Node node : group) {
            if (awaitsCommit(node) || node.inputs.stream().anyMatch(input -> isLate(input.node()))) {
                late.add(node);
            }
        }
    }

    /** What a stage runs for a node. A spout and a state that is only read have none. */
    static Optional<Operator> operator(Node node) {
        if (node.role instanceof Node.Work work) {
            return Optional.of(work.operator());
        }
        if (node.role instanceof Node.Visitor visitor) {
            return Optional.of(visitor.operator());
        }
        if (node.role instanceof Node.Holder holder) {
            return Optional.ofNullable(holder.operator());
        }
        return node.role instanceof Node.Requests
                ? Optional.of(new Project(List.of(Selection.all(node.fields))))
                : Optional.empty();
    }

    private static boolean isStatic(Node node) {
        return node.role instanceof Node.Holder && node.inputs.isEmpty();
    }
}
