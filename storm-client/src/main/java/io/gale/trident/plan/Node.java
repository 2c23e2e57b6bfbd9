package io.gale.trident.plan;

import io.gale.trident.operator.Operator;
import io.gale.trident.source.Source;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.storm.drpc.DRPCSpout;
import org.apache.storm.trident.operation.DefaultResourceDeclarer;
import org.apache.storm.trident.state.StateSpec;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** One operation of a graph, with what the user has asked for it. */
public final class Node {
    final int id;
    final Role role;
    final Fields fields;
    final List<Tap> inputs;
    final DefaultResourceDeclarer<?> resources = new DefaultResourceDeclarer<>();

    /** What the bolt's id is to show. */
    final Set<String> names = new LinkedHashSet<>();

    int parallelismHint = 1;

    Node(int id, Role role, Fields fields, List<Tap> inputs) {
        this.id = id;
        this.role = role;
        this.fields = fields;
        this.inputs = inputs;
    }

    /** The output, as it leaves this node's own partitions. */
    public Tap output() {
        return new Tap(this, null);
    }

    /** The node's requests of a scheduler, to add to. */
    public DefaultResourceDeclarer<?> resources() {
        return resources;
    }

    public void setParallelismHint(int hint) {
        if (hint < 1) {
            throw new IllegalArgumentException("A parallelism hint must be 1 or more, but one is " + hint);
        }
        parallelismHint = hint;
    }

    /** What a node does. */
    sealed interface Role {}

    /** Emits batches. It has a bolt to itself, since it may block while it waits for its source. */
    record Spout(String stream, Source source) implements Role {}

    /** Passes on the requests of a DRPC spout. */
    record Requests(DRPCSpout spout) implements Role {}

    /** Runs an operator. */
    record Work(Operator operator) implements Role {}

    /** Holds a state. It has an operator unless the state is only read. */
    record Holder(StateSpec spec, @Nullable Operator operator) implements Role {}

    /** Runs an operator in the tasks that hold a state. */
    record Visitor(Operator operator, Node holder) implements Role {}
}
