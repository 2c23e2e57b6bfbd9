package io.gale.streams.plan;

import io.gale.streams.plan.Flow.Inside;
import io.gale.streams.plan.Flow.Leaving;
import io.gale.streams.run.Form;
import io.gale.streams.run.Pipeline;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.streams.windowing.Window;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** The components of a plan and the streams between them. It moves values where the {@link Planner} wants them. */
final class Layout {
    private final TopologyBuilder builder = new TopologyBuilder();
    private final WindowScopes scopes;
    private final List<String> timeFields;
    private final Map<String, Integer> namesTaken = new HashMap<>();
    private final Map<Node, String> spouts = new HashMap<>();
    private final Map<String, Stage> stages = new LinkedHashMap<>();
    private final Map<Node, Stage> stagesByCut = new HashMap<>();
    private final Map<Leaving, Inside> arrivals = new HashMap<>();

    Layout(WindowScopes scopes, List<String> timeFields) {
        this.scopes = scopes;
        this.timeFields = timeFields;
    }

    Flow addSpout(Node node, IRichSpout spout) {
        String id = name("spout");
        builder.setSpout(id, spout, node.parallelism());
        spouts.put(node, id);
        return new Leaving(null, node, node.parallelism(), false, null);
    }

    Stage addStage(int tasks) {
        return addStage("bolt", tasks, null, false);
    }

    /** Its id depends only on the order of the user's calls, since stored state is found by it. */
    Stage addStatefulStage(int tasks) {
        return addStage("state", tasks, null, true);
    }

    private Stage addStage(String kind, int tasks, @Nullable Window<?, ?> window, boolean stateful) {
        Stage stage = new Stage(name(kind), tasks, new Pipeline(timeFields), window, stateful);
        stages.put(stage.id, stage);
        return stage;
    }

    /** A window that nothing but a sink reads is no window: the bolt gets each value as it comes, as on Storm. */
    void addSink(Flow flow, BiFunction<TopologyBuilder, String, BoltDeclarer> bolt, int tasks) {
        Leaving leaving = flow instanceof Leaving same ? same : leave(flow, tasks, flow.keyed(), null);
        String keyField = flow.keyed() ? Form.KEY_FIELD : null;
        subscribe(leaving, keyField, leaving.node().form).declare(bolt.apply(builder, name("sink")), tasks);
    }

    /** Marks values as bound for a new stage. If they were bound for a window, they pass through that first. */
    Leaving leave(Flow flow, int tasks, boolean keyed, @Nullable Node cut) {
        if (flow instanceof Leaving earlier && !earlier.windowed()) {
            return new Leaving(earlier.from(), earlier.node(), tasks, keyed, cut);
        }
        Inside from = arrive(flow);
        return new Leaving(from, from.node(), tasks, keyed, cut);
    }

    /** Makes the stage that values are bound for, unless they are in one. */
    Inside arrive(Flow flow) {
        return flow instanceof Leaving leaving ? arrivals.computeIfAbsent(leaving, this::travel) : (Inside) flow;
    }

    private Inside travel(Leaving flow) {
        Stage stage = flow.cut() == null
                ? addStage(flow.tasks())
                : stagesByCut.computeIfAbsent(
                        scopes.shared(flow.cut()),
                        cut -> addStage("window", flow.tasks(), WindowScopes.window(cut), false));
        return connect(flow, stage, flow.keyed() ? Form.KEY_FIELD : null);
    }

    /** Takes pairs to a stage, by their keys. */
    Inside enter(Flow flow, Stage stage) {
        return connect(leave(flow, 1, true, null), stage, Form.KEY_FIELD);
    }

    /** Takes values to a stage, each to the task of the key that it equals. */
    Inside enterByValue(Flow flow, Stage stage) {
        Leaving leaving = leave(flow, 1, true, null);
        return connect(leaving, stage, Form.VALUE_FIELD, Form.VALUE);
    }

    private Inside connect(Leaving flow, Stage stage, @Nullable String keyField) {
        return connect(flow, stage, keyField, flow.node().form);
    }

    private Inside connect(Leaving flow, Stage stage, @Nullable String keyField, Form form) {
        String timeField = stage.window == null ? null : stage.window.getTimestampField();
        if (timeField != null && timeFields.contains(timeField)) {
            EventTimes.require(timeField, flow.node(), scopes);
        }
        Subscription stream = subscribe(flow, keyField, form);
        stage.subscriptions.add(stream);
        Form arriving = flow.from() == null ? Form.TUPLE : form;
        return new Inside(
                stage,
                stage.pipeline.entry(stream.component(), stream.stream(), arriving),
                flow.node(),
                keyField != null);
    }

    /** Each reader of a bolt gets a stream of its own, so that one stage can read a node twice, grouped in two ways. */
    private Subscription subscribe(Leaving flow, @Nullable String keyField, Form form) {
        Inside from = flow.from();
        if (from == null) {
            return new Subscription(Objects.requireNonNull(spouts.get(flow.node())), Utils.DEFAULT_STREAM_ID, null);
        }
        String stream = name(flow.node().stream() + "-");
        from.step().then(from.stage().pipeline.exit(stream, form));
        return new Subscription(from.stage().id, stream, keyField);
    }

    private String name(String prefix) {
        return prefix + namesTaken.merge(prefix, 1, Integer::sum);
    }

    StormTopology topology() {
        for (Stage stage : stages.values()) {
            if (feeds(stage, stage, new HashSet<>())) {
                throw new IllegalArgumentException("The streams lead from '" + stage.id + "' back into it: a query of"
                        + " state, or one side of a join, is made from the results of that same state or window."
                        + " Make it from the stream that goes into the state or window.");
            }
            stage.addTo(builder);
        }
        return builder.createTopology();
    }

    /** In a loop, checkpoints and watermarks would wait for themselves. */
    private boolean feeds(Stage source, Stage reader, Set<Stage> visited) {
        return reader.subscriptions.stream()
                .map(subscription -> stages.get(subscription.component()))
                .filter(Objects::nonNull)
                .anyMatch(before -> before.equals(source) || (visited.add(before) && feeds(source, before, visited)));
    }
}
