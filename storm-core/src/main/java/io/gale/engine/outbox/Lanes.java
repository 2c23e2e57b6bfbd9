package io.gale.engine.outbox;

import io.gale.engine.codec.ObjectCodec;
import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Destination;
import io.gale.engine.flow.Routes;
import io.gale.engine.graph.Graph;
import io.gale.engine.stats.Kind;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * All lanes of one sender, each made on first use. Guarded by the sender's lock unless a method says otherwise.
 *
 * <p>A lane to a bolt yields to its window unless it closes a cycle or comes from an acker, and a spout's lane to an
 * acker yields too. So whoever waits, waits for something further down an acyclic graph, and no cycle can deadlock.
 */
final class Lanes {
    private static final long LOOP_BYTES = Runtime.getRuntime().maxMemory() / 4;
    private static final long BACKLOG_BYTES =
            Math.min(8 << 20, Runtime.getRuntime().maxMemory() / 64);

    private final Wiring wiring;
    private final int sender;
    private final String component;
    private final Faults faults;
    private final Runnable onGrant;
    private final Runnable onRelief;
    private final @Nullable Lane[] byTask;
    private final List<Lane> unflushed = new ArrayList<>();

    private Routes routes;
    private @Nullable ObjectCodec objects;
    private int batchLimit = Integer.MAX_VALUE;
    private long overdraftBytes;
    private boolean loopReported;
    private long backlogBytes;
    private volatile long backlogTuples;

    /** {@code onGrant} hears that a window has opened, and {@code onRelief} that the backlog is gone. */
    Lanes(Wiring wiring, int sender, Routes routes, Faults faults, Runnable onGrant, Runnable onRelief) {
        this.wiring = wiring;
        this.sender = sender;
        this.routes = routes;
        this.faults = faults;
        this.onGrant = onGrant;
        this.onRelief = onRelief;
        component = wiring.graph().layout().componentOf(sender);
        byTask = new Lane[routes.taskCount() + 1];
    }

    TupleLane toBolt(int task) {
        return (TupleLane) lane(task);
    }

    /** The lane to an acker or a spout. */
    AckLane toTracker(int task) {
        return (AckLane) lane(task);
    }

    Lane lane(int task) {
        Lane lane = byTask[task];
        return lane != null ? lane : create(routes.destination(task));
    }

    private Lane create(Destination destination) {
        Graph graph = wiring.graph();
        TaskRange tasks = destination.tasks();
        Lane lane;
        if (graph.kind(tasks) != Kind.BOLT) {
            lane = new AckLane(destination, this, graph.kind(component) == Kind.SPOUT, sender);
        } else {
            boolean forward = graph.kind(component) != Kind.ACKER
                    && !graph.isBackEdge(component, graph.layout().componentOf(tasks.first()));
            lane = destination.isRemote()
                    ? new RemoteLane(destination, this, forward, objects())
                    : new LocalLane(destination, this, forward);
        }
        Arrays.fill(byTask, tasks.first(), tasks.last() + 1, lane);
        return lane;
    }

    ObjectCodec objects() {
        if (objects == null) {
            objects = new ObjectCodec(wiring.kryos());
        }
        return objects;
    }

    /** Sends all that the windows allow. */
    void flush() {
        int kept = 0;
        for (int i = 0; i < unflushed.size(); i++) {
            Lane lane = unflushed.get(i);
            if (lane.flush()) {
                lane.listed = false;
            } else {
                unflushed.set(kept++, lane);
            }
        }
        for (int i = unflushed.size() - 1; i >= kept; i--) {
            unflushed.remove(i);
        }
    }

    /** Whether the last flush left nothing, and nothing was added since. */
    boolean isEmpty() {
        return unflushed.isEmpty();
    }

    /** Drops the lanes to executors that have moved, and gives what they still held to {@code strays}. */
    void reroute(Routes next, BiConsumer<TaskRange, Batch> strays) {
        routes = next;
        for (int task = 1; task < byTask.length; task++) {
            Lane lane = byTask[task];
            if (lane != null && !lane.destination.equals(next.destination(task))) {
                byTask[task] = null;
                lane.evacuate(batch -> strays.accept(lane.destination.tasks(), batch));
            }
        }
    }

    Routes routes() {
        return routes;
    }

    /** The next batches pass closed windows, up to this many bytes: what a sender that is going away has must get out. */
    void overdraw(long bytes) {
        overdraftBytes = bytes;
    }

    boolean yields() {
        return overdraftBytes <= 0;
    }

    void published(Batch batch) {
        if (overdraftBytes > 0) {
            overdraftBytes -= batch.bytes();
        }
    }

    void limitBatches(int tuples) {
        batchLimit = tuples;
    }

    int batchLimit() {
        return Math.min(batchLimit, wiring.backlogLimit());
    }

    /** Whether a full batch waits for its window. Any thread may ask. */
    boolean hasBacklog() {
        return backlogTuples > 0;
    }

    /** Whether the backlog has reached the limit at which an emit must wait. */
    boolean isOverfull() {
        return backlogTuples >= wiring.backlogLimit() || backlogBytes >= BACKLOG_BYTES;
    }

    void list(Lane lane) {
        if (!lane.listed) {
            lane.listed = true;
            unflushed.add(lane);
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Written only under the sender's lock.
    void backlogChanged(int tuples, int bytes) {
        backlogTuples += tuples;
        backlogBytes += bytes;
        if (backlogTuples == 0) {
            onRelief.run();
        }
    }

    /** A window has opened for one of the lanes. Any thread may call this. */
    void granted() {
        onGrant.run();
    }

    /** A loop that keeps growing cannot be bounded, lossless and live at once, so it is stopped with its name. */
    void checkLoop(Destination destination, long outstandingBytes) {
        if (outstandingBytes <= LOOP_BYTES || loopReported) {
            return;
        }
        String receiver =
                wiring.graph().layout().componentOf(destination.tasks().first());
        if (wiring.graph().isBackEdge(component, receiver)) {
            loopReported = true;
            faults.fail(
                    sender,
                    new IllegalStateException("The loop from '" + component + "' back to '" + receiver
                            + "' holds over " + (LOOP_BYTES >> 20)
                            + " MB of tuples, a quarter of the heap. Emit fewer tuples"
                            + " into the loop than it takes out, or give the workers more memory."));
        }
    }
}
