package io.gale.engine;

import io.gale.engine.executor.Executor;
import io.gale.engine.flow.Destination;
import io.gale.engine.flow.Frame;
import io.gale.engine.flow.Inbox;
import io.gale.engine.flow.LocalDestination;
import io.gale.engine.flow.Routes;
import io.gale.engine.flow.Signal;
import io.gale.engine.flow.Window;
import io.gale.engine.graph.Graph;
import io.gale.engine.net.Transport;
import io.gale.engine.outbox.Faults;
import io.gale.engine.outbox.Strays;
import io.gale.engine.outbox.Wiring;
import io.gale.engine.stats.Kind;
import io.gale.topology.TaskRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Knows where every task is: makes the routes of each placement, and puts frames from peers into the right inbox.
 * The engine changes it from one thread at a time; the event loop delivers.
 */
final class Switchboard {
    private record Early(TaskRange addressee, long epoch, Frame frame) {}

    private final Graph graph;
    private final WorkerAddress self;
    private final BufferLimits limits;
    private final Strays strays;

    private volatile Map<TaskRange, LocalDestination> local = Map.of();
    private List<LocalDestination> unplaced = new ArrayList<>();
    private Routes routes;

    // Frames from a peer that has switched to a placement which has yet to arrive here. Their credit bounds them.
    private final List<Early> early = new ArrayList<>(); // Guarded by this.
    private long epoch = Long.MIN_VALUE; // Guarded by this.

    Switchboard(Wiring wiring, WorkerAddress self, BufferLimits limits, Faults faults) {
        graph = wiring.graph();
        this.self = self;
        this.limits = limits;
        routes = withWaitingRooms(new HashMap<>());
        strays = new Strays(wiring, routes, faults);
    }

    Strays strays() {
        return strays;
    }

    Routes routes() {
        return routes;
    }

    /** Switches to a placement, of which {@code own} are this worker's executors. Senders are rerouted next. */
    Routes switchTo(Placement placement, Map<TaskRange, LocalDestination> own, Transport transport) {
        Map<WorkerAddress, Long> sizes = placement.executors().values().stream()
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        Map<Destination, Integer> distances = new HashMap<>();
        own.values().forEach(destination -> distances.put(destination, Routes.SAME_WORKER));
        placement.executors().forEach((tasks, worker) -> {
            if (!worker.equals(self)) {
                Destination remote =
                        remote(tasks, worker, sizes.getOrDefault(worker, 1L).intValue(), transport);
                distances.put(remote, worker.host().equals(self.host()) ? Routes.SAME_HOST : Routes.ELSEWHERE);
            }
        });
        List<LocalDestination> formerlyUnplaced = unplaced;
        unplaced = new ArrayList<>();
        routes = withWaitingRooms(distances);
        strays.reroute(routes);
        formerlyUnplaced.forEach(room -> room.inbox().close(batch -> strays.forward(room.tasks(), batch)));
        admitEarlyFrames(placement.epoch(), Map.copyOf(own));
        return routes;
    }

    private Destination remote(TaskRange tasks, WorkerAddress worker, int executorsThere, Transport transport) {
        boolean bolt = graph.kind(tasks) == Kind.BOLT;
        int tuples = bolt ? Math.min(Window.FIRST_LIMIT, limits.inboxTuples()) : Executor.ACK_WINDOW;
        int frames = limits.framesPerExecutor(executorsThere);
        Destination destination = transport.destination(
                worker.unresolved(), tasks, () -> new Window(tuples, limits.windowBytes(), frames), !bolt);
        destination.window().limitBatches(frames);
        return destination;
    }

    /** Gives each run of tasks that is not placed an inbox that nobody reads, so that its senders are held back. */
    private Routes withWaitingRooms(Map<Destination, Integer> distances) {
        BitSet placed = new BitSet();
        distances
                .keySet()
                .forEach(destination -> placed.set(
                        destination.tasks().first(), destination.tasks().last() + 1));
        for (TaskRange component : graph.layout().components().values()) {
            for (int first = placed.nextClearBit(component.first()); first <= component.last(); ) {
                int nextPlaced = placed.nextSetBit(first);
                int last = nextPlaced < 0 ? component.last() : Math.min(nextPlaced - 1, component.last());
                Window window = new Window(Window.FIRST_LIMIT, limits.windowBytes(), Window.FIRST_LIMIT);
                LocalDestination room =
                        new LocalDestination(new TaskRange(first, last), window, new Inbox(new Signal()));
                unplaced.add(room);
                distances.put(room, Routes.ELSEWHERE);
                first = placed.nextClearBit(last + 1);
            }
        }
        return new Routes(graph.layout().taskCount(), distances);
    }

    /** The new inboxes are published last, so that no frame overtakes one that was waiting. */
    private synchronized void admitEarlyFrames(long newEpoch, Map<TaskRange, LocalDestination> inboxes) {
        epoch = newEpoch;
        List<Early> waiting = List.copyOf(early);
        early.clear();
        waiting.forEach(frame -> dispatch(frame, inboxes));
        local = inboxes;
    }

    void deliver(TaskRange addressee, long sendersEpoch, Frame frame) {
        LocalDestination destination = local.get(addressee);
        if (destination != null) {
            destination.inbox().put(frame);
            return;
        }
        synchronized (this) {
            dispatch(new Early(addressee, sendersEpoch, frame), local);
        }
    }

    private void dispatch(Early arrival, Map<TaskRange, LocalDestination> inboxes) {
        LocalDestination destination = inboxes.get(arrival.addressee);
        if (destination != null) {
            destination.inbox().put(arrival.frame);
        } else if (arrival.epoch > epoch) {
            early.add(arrival);
        } else {
            strays.forward(arrival.addressee, arrival.frame);
            arrival.frame.release();
        }
    }

    /** How many tuples one worker may have outstanding towards an executor of this one. */
    int shareOf(TaskRange executor) {
        LocalDestination destination = local.get(executor);
        return destination == null ? Window.FIRST_LIMIT : destination.window().tupleLimit();
    }

    /** For each bolt, how many workers run something that it subscribes to. */
    Map<String, Integer> feedingWorkers(Placement placement) {
        Map<String, Set<WorkerAddress>> hosts = new HashMap<>();
        placement
                .executors()
                .forEach((tasks, worker) -> hosts.computeIfAbsent(
                                graph.layout().componentOf(tasks.first()), unused -> new HashSet<>())
                        .add(worker));
        Map<String, Integer> counts = new HashMap<>();
        for (String component : graph.layout().components().keySet()) {
            Set<WorkerAddress> feeding = new HashSet<>();
            graph.inputs(component)
                    .keySet()
                    .forEach(stream -> feeding.addAll(hosts.getOrDefault(stream.get_componentId(), Set.of())));
            counts.put(component, feeding.size());
        }
        return counts;
    }
}
