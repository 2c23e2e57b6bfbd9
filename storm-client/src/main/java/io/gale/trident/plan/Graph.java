package io.gale.trident.plan;

import io.gale.drpc.ReturnInfo;
import io.gale.trident.operator.Operator;
import io.gale.trident.operator.StateRef;
import io.gale.trident.progress.Layout;
import io.gale.trident.source.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.storm.drpc.DRPCSpout;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.trident.operation.ITridentResource;
import org.apache.storm.trident.state.StateSpec;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** The operations of one topology, in the order in which they were added. So each comes after its inputs. */
public final class Graph {
    private final List<Node> nodes = new ArrayList<>();
    private final Set<String> streams = new HashSet<>();
    private final Map<String, Integer> counters = new HashMap<>();

    /** Each name that was given, with the node that it followed. */
    private final Map<String, Node> namings = new LinkedHashMap<>();

    /** Adds a stream of batches, whose progress is stored under its name. */
    public Node spout(String stream, Source source) {
        if (stream.isBlank()
                || stream.chars().anyMatch(Character::isISOControl)
                || ("/" + stream + "/").matches(".*/\\.{1,2}/.*")) {
            throw new IllegalArgumentException(
                    "'" + stream + "' cannot name a stream, since it is not a path in ZooKeeper.");
        }
        if (!streams.add(Layout.tidy(stream))) {
            throw new IllegalArgumentException(
                    "Two streams are named '" + stream + "', and would share their progress. Rename one.");
        }
        return add(new Node.Spout(stream, source), source.fields(), List.of(), null);
    }

    /** Adds a stream of DRPC requests, whose fields are {@code args} and the return info. */
    public Node requests(DRPCSpout spout) {
        return add(new Node.Requests(spout), new Fields("args", ReturnInfo.FIELD), List.of(), null);
    }

    public Node work(Operator operator, Fields output, List<Tap> inputs, @Nullable String name) {
        return add(new Node.Work(operator), output, inputs, name);
    }

    /** The prefix with its next number, from 1. */
    public String uniqueName(String prefix) {
        return prefix + counters.merge(prefix, 1, Integer::sum);
    }

    /** Adds a state that no stream writes to. */
    public Node staticState(StateSpec spec) {
        return add(new Node.Holder(spec, null), new Fields(), List.of(), null);
    }

    /** Adds a state, and the operator that writes to it. */
    public Node state(
            StateSpec spec, Function<StateRef, Operator> writer, Fields output, Tap input, @Nullable String name) {
        return add(
                new Node.Holder(spec, writer.apply(new StateRef(nodes.size(), spec.stateFactory))),
                output,
                List.of(input),
                name);
    }

    /** Adds an operator that reads the state of an earlier node. */
    public Node query(
            Node holder, Function<StateRef, Operator> reader, Fields output, Tap input, @Nullable String name) {
        requireOwn(holder);
        StateRef state = new StateRef(holder.id, ((Node.Holder) holder.role).spec().stateFactory);
        return add(new Node.Visitor(reader.apply(state), holder), output, List.of(input), name);
    }

    /** Notes a name. It is for the operations that follow, but is shown on this one if none does. */
    public void named(Node after, String name) {
        namings.putIfAbsent(name, after);
    }

    /** Plans the topology. Operations without resources of their own get the defaults. */
    public StormTopology build(ITridentResource defaults, ITridentResource forMasters) {
        namings.forEach((name, after) -> {
            if (nodes.stream().noneMatch(node -> node.names.contains(name))) {
                after.names.add(name);
            }
        });
        return new Assembler(new Plan(nodes), defaults, forMasters).assemble();
    }

    private Node add(Node.Role role, Fields output, List<Tap> inputs, @Nullable String name) {
        inputs.forEach(input -> requireOwn(input.node()));
        Node node = new Node(nodes.size(), role, output, inputs);
        if (name != null) {
            node.names.add(name);
        }
        nodes.add(node);
        return node;
    }

    private void requireOwn(Node node) {
        if (node.id >= nodes.size() || !nodes.get(node.id).equals(node)) {
            throw new IllegalArgumentException(
                    "A stream or state of another TridentTopology cannot be used in this one.");
        }
    }
}
