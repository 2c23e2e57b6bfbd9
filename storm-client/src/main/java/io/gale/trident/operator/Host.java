package io.gale.trident.operator;

import io.gale.trident.row.Selection;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.operation.Operation;
import org.apache.storm.trident.operation.TridentOperationContext;
import org.apache.storm.trident.state.State;

/** The task that operators run in, and the states that they share there. */
public final class Host {
    private final Map<String, Object> conf;
    private final TopologyContext context;
    private final Map<Integer, State> states = new HashMap<>();

    public Host(Map<String, Object> conf, TopologyContext context) {
        this.conf = conf;
        this.context = context;
    }

    Map<String, Object> conf() {
        return conf;
    }

    TopologyContext context() {
        return context;
    }

    void prepare(Operation operation, Selection input) {
        operation.prepare(conf, new TridentOperationContext(context, input));
    }

    int partitions() {
        return context.getComponentTasks(context.getThisComponentId()).size();
    }

    State state(StateRef ref) {
        return states.computeIfAbsent(
                ref.id(), id -> ref.factory().makeState(conf, context, context.getThisTaskIndex(), partitions()));
    }
}
