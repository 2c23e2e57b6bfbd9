package io.gale.window.bolt;

import io.gale.config.ConfigRules;
import io.gale.config.Settings;
import io.gale.task.Subtrees;
import io.gale.task.TaskTimer;
import io.gale.topology.Components;
import io.gale.window.ShapeSettings;
import io.gale.window.Stamped;
import io.gale.window.Windows;
import java.util.Map;
import java.util.function.Function;
import org.apache.storm.Config;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/**
 * Keeps tuples that wait in a window from timing out. A count or event-time window closes only when more input comes,
 * which may take any time, and a tuple that was replayed meanwhile would be in it twice.
 */
public final class Renewals<T> {
    /** A tuple is first renewed after one or two rounds, so at half its timeout at the latest. */
    private static final int ROUNDS_PER_TIMEOUT = 4;

    private final Windows<T> windows;
    private final Function<T, Tuple> tupleOf;
    private final TopologyContext context;
    private final OutputCollector collector;
    private final long shareOfPending;

    private long arrivalsAtLastRound;

    private Renewals(
            Windows<T> windows,
            Function<T, Tuple> tupleOf,
            TopologyContext context,
            OutputCollector collector,
            long treeLimit) {
        this.windows = windows;
        this.tupleOf = tupleOf;
        this.context = context;
        this.collector = collector;
        shareOfPending = shareOfPending(context, treeLimit);
    }

    /** Renews the tuples that the windows hold from now on, unless they are sure to leave in time. */
    public static <T> void start(
            WindowSettings settings,
            Windows<T> windows,
            Function<T, Tuple> tupleOf,
            TopologyContext context,
            OutputCollector collector,
            TaskTimer timer) {
        boolean leavesInTime =
                settings.extractor() == null && settings.shape().length().isDuration();
        Subtrees trees = Subtrees.of(context).orElse(null);
        if (trees != null && settings.timesOut() && !leavesInTime) {
            Renewals<T> renewals = new Renewals<>(windows, tupleOf, context, collector, trees.spoutTreeLimit());
            timer.repeat(settings.timeoutMillis() / ROUNDS_PER_TIMEOUT, () -> renewals.round(timer.isTopologyActive()));
        }
    }

    /** If windows hold all the trees that some spout may have open, one of their tasks holds at least this many. */
    private static long shareOfPending(TopologyContext context, long treeLimit) {
        long leastPending = Long.MAX_VALUE;
        long windowedTasks = 0;
        for (Map.Entry<String, ComponentCommon> component :
                Components.of(context.getRawTopology()).entrySet()) {
            Settings own = new Settings(
                    ConfigRules.componentOverlay(context.getConf(), Components.conf(component.getValue())));
            int maxPending = own.integer(Config.TOPOLOGY_MAX_SPOUT_PENDING, 0);
            if (context.getRawTopology().get_spouts().containsKey(component.getKey())) {
                leastPending = Math.min(leastPending, maxPending > 0 ? maxPending : treeLimit);
            } else if (ShapeSettings.read(own).isPresent()) {
                windowedTasks += context.getComponentTasks(component.getKey()).size();
            }
        }
        return -Math.floorDiv(-leastPending, Math.max(1, windowedTasks));
    }

    private void round(boolean active) {
        long waitedSince = arrivalsAtLastRound;
        arrivalsAtLastRound = windows.arrivals();
        if (active && waitedSince == arrivalsAtLastRound && mayBlockASpout()) {
            collector.reportError(new IllegalStateException("The window of '" + context.getThisComponentId()
                    + "' gets no input, and holds so many tuples that a spout may be waiting for it. They will time out."
                    + " Set " + Config.TOPOLOGY_MAX_SPOUT_PENDING + " above what all windows hold together."));
            return;
        }
        windows.held()
                .filter(entry -> entry.arrival() < waitedSince)
                .forEach(entry -> collector.resetTimeout(tupleOf.apply(entry.element())));
    }

    /** Then the window and the spout could wait for each other for ever, and only the timeout parts them. */
    private boolean mayBlockASpout() {
        return windows.held().count() >= shareOfPending
                && windows.held()
                                .map(Stamped::element)
                                .map(tupleOf)
                                .filter(tuple ->
                                        !tuple.getMessageId().getAnchors().isEmpty())
                                .count()
                        >= shareOfPending;
    }
}
