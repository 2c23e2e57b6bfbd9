package io.gale.streams.plan;

import io.gale.streams.plan.Action.Aggregate;
import io.gale.streams.plan.Action.Cut;
import io.gale.streams.plan.Action.Each;
import io.gale.streams.plan.Action.Effect;
import io.gale.streams.plan.Action.Match;
import io.gale.streams.plan.Action.Query;
import io.gale.streams.plan.Action.Read;
import io.gale.streams.plan.Action.Sink;
import io.gale.streams.plan.Action.Spread;
import io.gale.streams.plan.Action.Update;
import io.gale.streams.plan.Flow.Inside;
import io.gale.streams.run.CoGroup;
import io.gale.streams.run.Fold;
import io.gale.streams.run.Step;
import io.gale.streams.run.Steps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.generated.StormTopology;

/**
 * Decides where each operation runs. Operations share a bolt until values have to move: to other tasks, into a window
 * or to state.
 *
 * <p>A window and all that needs it whole share one bolt, so no task ever waits for another's part of a window. That
 * bolt has one task, unless its input is spread by the key that it aggregates by.
 */
public final class Planner {

    private final Layout layout;
    private final Map<Node, Flow> flows = new HashMap<>();
    /** For the nodes between a cut that was put off and the place where it is made: that cut. */
    private final Map<Node, Node> owedCuts = new HashMap<>();

    private Planner(List<Node> nodes) {

        layout = new Layout(new WindowScopes(nodes), EventTimes.fieldsToCarry(nodes));
    }

    /** Makes a topology of nodes, each of which comes after its inputs. */
    public static StormTopology plan(List<Node> nodes) {
        Planner planner = new Planner(nodes);
        nodes.forEach(node -> planner.flows.put(node, planner.place(node)));
        return planner.layout.topology();
    }

    private Flow place(Node node) {
        Action action = node.action;
        if (action instanceof Read read) {
            return layout.addSpout(node, read.spout());
        }
        Flow input = flowOf(node.input());
        if (action instanceof Each each) {
            passOnOwedCut(node);
            Inside at = layout.arrive(input);
            return append(at, each.step().get(), node, at.keyed() && each.effect() != Effect.REPLACES);
        } else if (action instanceof Spread spread) {
            passOnOwedCut(node);
            return spread(input, node, spread.byKey());
        } else if (action instanceof Cut) {
            return cut(input, node);
        } else if (action instanceof Aggregate aggregate) {
            Inside at = together(gathering(node.input(), aggregate.byKey()), aggregate.byKey(), node.parallelism());
            return append(
                    at, new Fold(aggregate.aggregator(), aggregate.byKey(), at.windowed()), node, aggregate.byKey());
        } else if (action instanceof Match match) {
            return match(node, match.forJoin());
        } else if (action instanceof Update update) {
            Inside at = layout.enter(input, layout.addStatefulStage(node.parallelism()));
            return append(at, new Steps.UpdateState(update.updater()), node, true);
        } else if (action instanceof Query query) {
            Stage stage = layout.arrive(flowOf(query.state())).stage();
            Inside at = input instanceof Inside inside && inside.stage().equals(stage) && stage.hasOneTask()
                    ? inside
                    : layout.enterByValue(input, stage);
            return append(at, new Steps.QueryState(), node, true);
        }
        layout.addSink(input, ((Sink) action).bolt(), node.parallelism());
        return input;
    }

    private Flow spread(Flow input, Node node, boolean byKey) {
        if (input.windowed() && WindowScopes.needsWholeWindows(node)) {
            return input;
        }
        return layout.leave(input, node.parallelism(), byKey, null);
    }

    private Flow cut(Flow input, Node node) {
        if (WindowScopes.isBetterCutLater(node)) {
            owedCuts.put(node, node);
            // An earlier window ends here, so its values must leave its stage.
            return input.windowed() ? layout.leave(input, node.parallelism(), input.keyed(), null) : input;
        }
        return layout.leave(input, node.parallelism(), input.keyed(), node);
    }

    private void passOnOwedCut(Node node) {
        Node cut = owedCuts.get(node.input());
        if (cut != null) {
            owedCuts.put(node, cut);
        }
    }

    /** The values of a node for an operation that gathers them, with any cut that was put off until here. */
    private Flow gathering(Node input, boolean byKey) {
        Node cut = owedCuts.get(input);
        return cut == null ? flowOf(input) : layout.leave(flowOf(input), input.parallelism(), byKey, cut);
    }

    /** Gets the values of each key, or all values, into one task. */
    private Inside together(Flow flow, boolean byKey, int tasks) {
        if (flow.windowed()) {
            Inside at = layout.arrive(flow);
            if (!at.isTogether(byKey)) {
                at.stage().gather();
            }
            return at;
        }
        return flow instanceof Inside at && at.isTogether(byKey)
                ? at
                : layout.arrive(layout.leave(flow, tasks, byKey, null));
    }

    /** Runs where the window is, the left side's before the right's, and brings the other side there. */
    private Inside match(Node node, boolean forJoin) {
        Flow leftFlow = gathering(node.inputs.get(0), true);
        Flow rightFlow = gathering(node.inputs.get(1), true);
        Inside left;
        Inside right;
        if (leftFlow.windowed()) {
            left = together(leftFlow, true, node.parallelism());
            right = bring(rightFlow, left.stage());
        } else if (rightFlow.windowed()) {
            right = together(rightFlow, true, node.parallelism());
            left = bring(leftFlow, right.stage());
        } else {
            Stage stage = layout.addStage(node.parallelism());
            left = layout.enter(leftFlow, stage);
            right = layout.enter(rightFlow, stage);
        }
        CoGroup.Output running = forJoin ? CoGroup.Output.NEW_AGAINST_ALL : CoGroup.Output.ALL_SO_FAR;
        CoGroup groups = new CoGroup(left.windowed() ? CoGroup.Output.PER_WINDOW : running);
        right.step().then(groups.rightSide());
        return append(left, groups, node, true);
    }

    private Inside bring(Flow flow, Stage host) {
        return flow.windowed() && layout.arrive(flow).stage().equals(host)
                ? together(flow, true, 1)
                : layout.enter(flow, host);
    }

    private static Inside append(Inside after, Step step, Node node, boolean keyed) {
        after.stage().pipeline.add(step);
        return new Inside(after.stage(), after.step().then(step), node, keyed);
    }

    private Flow flowOf(Node node) {
        return Objects.requireNonNull(flows.get(node));
    }
}
