package io.gale.engine.outbox;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.cursors.LongLongCursor;
import io.gale.engine.codec.BadValueException;
import io.gale.engine.codec.FrameWriter;
import io.gale.engine.flow.Routes;
import io.gale.engine.graph.Graph;
import io.gale.engine.grouping.Grouper;
import io.gale.engine.grouping.Groupers;
import io.gale.engine.grouping.Targets;
import io.gale.engine.stats.Meters;
import io.gale.engine.stats.OutputMeter;
import io.gale.engine.tuple.AckKind;
import io.gale.engine.tuple.EngineTuple;
import io.gale.engine.tuple.Origin;
import io.gale.engine.tuple.RootIds;
import io.gale.engine.tuple.TrackedTuple;
import io.gale.topology.TaskRange;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns one executor's emits and acks into entries of its lanes. It is had from {@link Outbox#lock()} and used only
 * under that lock. An emit is {@link #route}, one of the {@code send} methods, then {@link #targets()}.
 */
public final class Router {
    /** Given as the direct task of an ordinary emit. */
    public static final int BY_GROUPING = Integer.MIN_VALUE;

    private static final Logger LOG = LoggerFactory.getLogger(Router.class);
    /** The target of a direct emit to a task that does not subscribe. */
    private static final int NOBODY = 0;

    private final Wiring wiring;
    private final RootIds roots;
    private final Lanes lanes;
    private final Faults faults;
    private final Meters meters;
    private final Targets targets = new Targets();
    private final SplittableRandom random = new SplittableRandom();
    private final Map<String, Outlet> streams = new HashMap<>();
    private final @Nullable OutputMeter[] ackMeters = new OutputMeter[AckKind.values().length];

    private String lastStreamId = "";
    private @Nullable Outlet lastStream;

    Router(Wiring wiring, Lanes lanes, Faults faults, Meters meters) {
        this.wiring = wiring;
        this.lanes = lanes;
        this.faults = faults;
        this.meters = meters;
        roots = wiring.roots();
    }

    /** Resolves the streams of the executor's tasks. Custom groupings are prepared here. */
    void declare(TaskRange tasks, Groupers groupers) {
        tasks.tasks().stream()
                .flatMap(task -> wiring.origins().ofTask(task).stream())
                .collect(Collectors.groupingBy(Origin::stream))
                .forEach((id, origins) -> streams.put(id, new Outlet(origins, wiring.graph(), groupers, meters)));
    }

    /** Picks a tuple's receivers. If this throws, nothing has been sent or counted. */
    public Outlet route(int sender, String streamId, int directTask, @Nullable Object[] values, List<Object> emitted) {
        Outlet stream = lastStream != null && lastStreamId.equals(streamId) ? lastStream : find(streamId);
        targets.clear();
        if (values.length != stream.arity) {
            wrongArity(stream, values.length);
        }
        if (directTask != BY_GROUPING) {
            aim(sender, stream, directTask);
        } else if (stream.hasDirectSubscriber) {
            throw new IllegalArgumentException("Cannot do regular emit to direct stream: use emitDirect on " + stream);
        } else {
            for (Grouper grouper : stream.groupers) {
                grouper.choose(sender, values, emitted, targets);
            }
        }
        if (wiring.alwaysSerializes()) {
            new FrameWriter(lanes.objects()).write(stream.origin(sender), sender, values, RootIds.NONE, 0, null);
        }
        stream.meter().emitted++;
        stream.meter().transferred += targets.size();
        return stream;
    }

    private Outlet find(String streamId) {
        Outlet stream = streams.get(streamId);
        if (stream == null) {
            throw new IllegalArgumentException(
                    "Unknown stream ID: " + streamId + ". Declared are: " + new TreeSet<>(streams.keySet()));
        }
        lastStreamId = streamId;
        lastStream = stream;
        return stream;
    }

    /** Storm lets this pass on a cluster, and topologies in production depend on that. */
    private void wrongArity(Outlet stream, int given) {
        if (stream.arityReported || stream.subscribers.isEmpty()) {
            return;
        }
        String message = "Tuple created with wrong number of fields. Expected " + stream.arity + " fields but got "
                + given + " fields on " + stream;
        if (wiring.checksArity()) {
            throw new IllegalArgumentException(message);
        }
        stream.arityReported = true;
        LOG.warn(message);
    }

    private void aim(int sender, Outlet stream, int task) {
        for (Graph.Subscription subscriber : stream.subscribers) {
            if (subscriber.tasks().contains(task)) {
                if (!subscriber.grouping().is_set_direct()) {
                    throw new IllegalArgumentException("Cannot emitDirect to a task expecting a regular grouping: '"
                            + subscriber.component() + "' on " + stream);
                }
                targets.add(task);
                return;
            }
        }
        faults.report(
                sender,
                new IllegalArgumentException("emitDirect named task " + task + ", which does not subscribe to " + stream
                        + ", so the tuple is failed"));
        stream.meter().transferred--;
        targets.add(NOBODY);
    }

    /** The receivers that {@link #route} picked. */
    public List<Integer> targets() {
        return targets.toList();
    }

    /** Sends a tuple that is in no tree. */
    public void send(Origin origin, @Nullable Object[] values) {
        for (int i = 0; i < targets.size(); i++) {
            deliver(origin, targets.get(i), values, RootIds.NONE, 0, null);
        }
    }

    /** Sends a tuple of one tree, and returns the XOR of the new edges. */
    public long send(Origin origin, @Nullable Object[] values, long root) {
        long edges = 0;
        for (int i = 0; i < targets.size(); i++) {
            long edge = newEdge();
            edges ^= edge;
            deliver(origin, targets.get(i), values, root, edge, null);
        }
        return edges;
    }

    /** Sends a tuple that joins every tree of its anchors, of which there is at least one. */
    public void send(Origin origin, @Nullable Object[] values, List<TrackedTuple> anchors) {
        for (int i = 0; i < targets.size(); i++) {
            LongLongHashMap edges = new LongLongHashMap();
            for (TrackedTuple anchor : anchors) {
                long edge = newEdge();
                link(anchor, edge);
                for (int tree = 0; tree < anchor.trees(); tree++) {
                    edges.put(anchor.root(tree), edges.get(anchor.root(tree)) ^ edge);
                }
            }
            long[] trees = new long[2 * edges.size()];
            int at = 0;
            for (LongLongCursor tree : edges) {
                trees[at++] = tree.key;
                trees[at++] = tree.value;
            }
            deliver(
                    origin,
                    targets.get(i),
                    values,
                    trees[0],
                    trees[1],
                    at == 2 ? null : Arrays.copyOfRange(trees, 2, at));
        }
    }

    /** Makes new edges the children of a tuple. If it is already acked, its ackers are told of them at once. */
    public void link(TrackedTuple parent, long edges) {
        if (!parent.isSettled()) {
            parent.addChildren(edges);
        } else if (edges != 0) {
            for (int tree = 0; tree < parent.trees(); tree++) {
                tellAcker(AckKind.ACK, parent.root(tree), edges);
            }
        }
    }

    private void deliver(
            Origin origin, int task, @Nullable Object[] values, long root, long edge, long @Nullable [] moreTrees) {
        if (task != NOBODY) {
            try {
                lanes.toBolt(task).add(origin, task, values, root, edge, moreTrees);
                return;
            } catch (BadValueException e) {
                faults.report(origin.task(), e);
            }
        }
        if (EngineTuple.of(origin, task, values, root, edge, moreTrees) instanceof TrackedTuple lost) {
            tellAckers(AckKind.FAIL, lost);
        }
    }

    /** Says the same of each tree that a tuple is in. The edges of one that is settled have been announced. */
    public void tellAckers(AckKind kind, TrackedTuple tuple) {
        for (int tree = 0; tree < tuple.trees(); tree++) {
            tellAcker(kind, tuple.root(tree), tuple.isSettled() ? 0 : tuple.ackValue(tree));
        }
    }

    public void tellAcker(AckKind kind, long root, long value) {
        tell(roots.ackerTask(root), kind, root, value);
    }

    /** Tells the task that started a tree, which is a bolt if the tree is a subtree. */
    public void tellSpout(AckKind kind, long root) {
        int task = roots.spoutTask(root);
        if (lanes.lane(task) instanceof TupleLane toBolt) {
            toBolt.add(wiring.origins().verdicts(), task, new Object[] {kind.pack(root)}, RootIds.NONE, 0, null);
        } else {
            tell(task, kind, root, 0);
        }
    }

    private void tell(int task, AckKind kind, long root, long value) {
        if (lanes.toTracker(task).add(kind, root, value)) {
            OutputMeter meter = ackMeters[kind.code()];
            if (meter == null) {
                meter = meters.output(kind.stream());
                ackMeters[kind.code()] = meter;
            }
            meter.emitted++;
            meter.transferred++;
        }
    }

    /** The routes in force. */
    public Routes routes() {
        return lanes.routes();
    }

    private long newEdge() {
        long edge;
        do {
            edge = random.nextLong();
        } while (edge == 0);
        return edge;
    }
}
