package io.gale.engine.grouping;

import io.gale.engine.flow.Routes;
import io.gale.engine.flow.Window;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Deals tuples in turn to the nearest tasks, passing over those whose window is closed.
 *
 * <p>While the tasks in use are busy it reaches further, to the host and then the cluster, but only for tasks that
 * their own worker keeps far less busy than this one keeps its own. Workers that are equally loaded would gain
 * nothing by trading tuples, and would pay to serialize them.
 */
final class ShuffleGrouper implements Grouper {
    private static final double WIDEN_ABOVE = 0.8;
    private static final double NARROW_BELOW = 0.6;

    private final int[] order;
    private final Supplier<Loads> source;
    private final boolean loadAware;
    private final boolean localOnly;

    private long version = -1;
    private int reach;
    private int[] candidates = {};
    private Window[] windows = {};
    private int next;

    /** With {@code localOnly}, tasks in other workers are used only if this one has none. */
    ShuffleGrouper(TaskRange tasks, Supplier<Loads> source, boolean loadAware, boolean localOnly) {
        List<Integer> shuffled = new ArrayList<>(tasks.tasks());
        Collections.shuffle(shuffled);
        order = shuffled.stream().mapToInt(Integer::intValue).toArray();
        this.source = source;
        this.loadAware = loadAware;
        this.localOnly = localOnly;
    }

    @Override
    public void choose(int sender, @Nullable Object[] values, List<Object> emitted, Targets targets) {
        Loads loads = source.get();
        if (loads.version() != version) {
            reconsider(loads);
        }
        int chosen = advance();
        // If every window is closed, this goes full circle, back to the task whose turn it is.
        for (int tries = loadAware ? windows.length : 0; tries > 0 && windows[chosen].isClosed(); tries--) {
            chosen = advance();
        }
        targets.add(candidates[chosen]);
    }

    private int advance() {
        next = next + 1 < candidates.length ? next + 1 : 0;
        return next;
    }

    private void reconsider(Loads loads) {
        version = loads.version();
        Routes routes = loads.routes();
        int nearest = Arrays.stream(order).map(routes::distance).min().orElseThrow();
        if (localOnly && nearest == Routes.SAME_WORKER) {
            candidates = within(nearest, nearest, loads);
        } else if (loadAware) {
            reach = nextReach(Math.max(reach, nearest), nearest, loads);
            candidates = within(reach, nearest, loads);
        } else {
            candidates = order;
        }
        windows = Arrays.stream(candidates)
                .mapToObj(task -> routes.destination(task).window())
                .toArray(Window[]::new);
    }

    private int nextReach(int current, int nearest, Loads loads) {
        int[] inUse = within(current, nearest, loads);
        double work =
                Arrays.stream(inUse).mapToDouble(task -> loads.of(task).busy()).sum();
        if (work > WIDEN_ABOVE * inUse.length) {
            int wider = Math.min(current + 1, Routes.ELSEWHERE);
            return within(wider, nearest, loads).length > inUse.length ? wider : Routes.ELSEWHERE;
        }
        boolean fits = current > nearest && work < NARROW_BELOW * within(current - 1, nearest, loads).length;
        return fits ? current - 1 : current;
    }

    private int[] within(int distance, int nearest, Loads loads) {
        Routes routes = loads.routes();
        double ownDemand = Arrays.stream(order)
                .filter(task -> routes.distance(task) == Routes.SAME_WORKER)
                .mapToDouble(task -> loads.of(task).demand())
                .max()
                .orElse(Double.POSITIVE_INFINITY);
        return Arrays.stream(order)
                .filter(task -> routes.distance(task) == nearest
                        || (routes.distance(task) <= distance && loads.of(task).demand() < ownDemand / 2))
                .toArray();
    }
}
