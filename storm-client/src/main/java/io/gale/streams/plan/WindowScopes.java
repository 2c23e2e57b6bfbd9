package io.gale.streams.plan;

import io.gale.streams.plan.Action.Aggregate;
import io.gale.streams.plan.Action.Cut;
import io.gale.streams.plan.Action.Each;
import io.gale.streams.plan.Action.Effect;
import io.gale.streams.plan.Action.Match;
import io.gale.streams.plan.Action.Query;
import io.gale.streams.plan.Action.Spread;
import io.gale.streams.plan.Action.Update;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.streams.windowing.Window;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;
import org.jspecify.annotations.Nullable;

/** Answers what the graph says about windows. A window's scope runs from its {@link Cut} to the next, or to state. */
final class WindowScopes {
    private final Map<Node, Node> cutOf = new HashMap<>();
    private final Map<Node, Node> mergedInto = new HashMap<>();

    /** Takes the nodes in an order in which each comes after its inputs. */
    WindowScopes(List<Node> nodes) {
        for (Node node : nodes) {
            List<Node> cuts = node.inputs.stream()
                    .map(cutOf::get)
                    .filter(Objects::nonNull)
                    .map(this::shared)
                    .toList();
            if (node.action instanceof Cut) {
                cutOf.put(node, node);
            } else if (!cuts.isEmpty() && !(node.action instanceof Update || node.action instanceof Query)) {
                cutOf.put(node, cuts.get(0));
            }
            if (cuts.size() == 2
                    && !cuts.get(0).equals(cuts.get(1))
                    && window(cuts.get(0)).equals(window(cuts.get(1)))) {
                mergedInto.put(cuts.get(1), cuts.get(0));
            }
        }
    }

    static Window<?, ?> window(Node cut) {
        return ((Cut) cut.action).window();
    }

    /** The window in whose scope a node is, if any. */
    @Nullable
    Window<?, ?> windowAt(Node node) {
        Node cut = cutOf.get(node);
        return cut == null ? null : window(cut);
    }

    /** The cut that stands for this one. Equal windows on the two sides of a join are one window. */
    Node shared(Node cut) {
        Node other = mergedInto.get(cut);
        return other == null ? cut : shared(other);
    }

    /** Whether anything after a node needs to know where the current window ends. */
    static boolean needsWholeWindows(Node node) {
        return node.readers.stream()
                .anyMatch(reader -> gathers(reader)
                        || ((reader.action instanceof Each || reader.action instanceof Spread)
                                && needsWholeWindows(reader)));
    }

    /**
     * Whether to cut only where the values are gathered, so that the way there runs on all tasks, and each key can have a
     * task of its own. That gives the same results if the window goes by the clock alone, which no operation changes.
     */
    static boolean isBetterCutLater(Node cut) {
        Window<?, ?> window = window(cut);
        if (window.getTimestampField() != null
                || !(window.getWindowLength() instanceof Duration && window.getSlidingInterval() instanceof Duration)) {
            return false;
        }
        boolean tumbles = window.getWindowLength().equals(window.getSlidingInterval());
        boolean parallel = false;
        Node node = cut;
        while (node.readers.size() == 1) {
            parallel |= node.parallelism() > 1;
            node = node.readers.get(0);
            if (gathers(node)) {
                return parallel;
            }
            // Where windows overlap, an observer is to see a value once for each of them.
            if (!(node.action instanceof Spread
                    || (node.action instanceof Each each && (tumbles || each.effect() != Effect.OBSERVES)))) {
                break;
            }
        }
        return false;
    }

    private static boolean gathers(Node node) {
        return node.action instanceof Aggregate || node.action instanceof Match;
    }
}
