package io.gale.engine;

import io.gale.config.Settings;
import io.gale.engine.codec.FrameCheck;
import io.gale.engine.executor.ComponentFaults;
import io.gale.engine.executor.Crowd;
import io.gale.engine.executor.Environment;
import io.gale.engine.executor.Executor;
import io.gale.engine.executor.Pulse;
import io.gale.engine.executor.RunState;
import io.gale.engine.executor.Stop;
import io.gale.engine.flow.ExecutorLoad;
import io.gale.engine.flow.Frame;
import io.gale.engine.flow.Routes;
import io.gale.engine.graph.Graph;
import io.gale.engine.graph.UserObjects;
import io.gale.engine.grouping.Groupers;
import io.gale.engine.net.Peers;
import io.gale.engine.net.Transport;
import io.gale.engine.outbox.Faults;
import io.gale.engine.outbox.Sweeper;
import io.gale.engine.outbox.Wiring;
import io.gale.engine.stats.ExecutorStatistics;
import io.gale.engine.stats.Kind;
import io.gale.engine.tuple.Origins;
import io.gale.engine.tuple.RootIds;
import io.gale.topology.TaskRange;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.storm.Config;
import org.apache.storm.Constants;
import org.apache.storm.task.WorkerUserContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one worker's share of a topology. It knows nothing of processes or of who decides the placement. Methods are
 * thread-safe and idempotent, and only {@link #close()} waits for user code.
 *
 * <p>{@link #place} alone is enough when a worker was lost. To move live executors without loss, each of these steps
 * is finished on all workers, old and new, before the next:
 *
 * <ol>
 *   <li>{@link #prepare}, until connected. New workers start with the current placement.
 *   <li>{@link #pause}, until drained or out of patience.
 *   <li>{@link #place}, until nothing is retiring. What was still queued follows its task.
 *   <li>{@link #resume}. A worker with no executors left is closed once it is quiet.
 * </ol>
 */
public final class Engine implements Steering, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
    private static final int BEATS_PER_LOAD = 2;

    private final WorkerSpec spec;
    private final EngineListener listener;
    private final Graph graph;
    private final UserSide users;
    private final Faults systemFaults;
    private final Switchboard switchboard;
    private final LoadBoard loads;
    private final Transport transport;
    private final Environment environment;
    private final RunState state = new RunState();

    // Guarded by this.
    private final Crew crew;
    private final Losses losses = new Losses();

    private Placement placement = new Placement(Long.MIN_VALUE, Map.of());
    private @Nullable Placement prepared;
    private Set<WorkerAddress> handingOver = Set.of();
    private boolean hooksStarted;
    private int warmUps;
    private boolean everActive;
    private boolean everConnected;
    private boolean closed;

    private Engine(WorkerSpec spec, Placement first, EngineListener listener) {
        this.spec = spec;
        this.listener = listener;
        Settings settings = new Settings(spec.conf());
        graph = new Graph(spec.topology(), spec.layout());
        users = new UserSide(spec, this::broke);
        WorkerUserContext context = users.scope().workerContext();
        BufferLimits limits = BufferLimits.of(settings, graph, first);
        RootIds roots = new RootIds(spec.layout());
        Wiring wiring = new Wiring(
                graph,
                new Origins(spec.topology(), context),
                roots,
                new FrameCheck(graph, roots),
                users::newKryo,
                limits.backlogTuples(),
                context.doSanityCheck(),
                settings.flag(Config.TOPOLOGY_TESTING_ALWAYS_TRY_SERIALIZE, false));
        Function<String, ComponentFaults> faults =
                component -> new ComponentFaults(component, settings, new ToListener());
        systemFaults = faults.apply(Constants.SYSTEM_COMPONENT_ID);
        switchboard = new Switchboard(wiring, spec.address(), limits, systemFaults);
        loads = new LoadBoard(graph, switchboard.routes());
        transport = new Transport(
                spec.network().medium(),
                spec.topologyId(),
                spec.address().unresolved(),
                wiring.frameCheck(),
                new FromPeers());
        Groupers groupers =
                new Groupers(context, loads, !settings.flag(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, false));
        environment = new Environment(
                wiring,
                users.scope(),
                groupers,
                new Sweeper(this::broke),
                switchboard.strays(),
                new Pulse(this::broke),
                new Crowd(),
                state,
                spec.companion(),
                faults,
                spec.userClasses(),
                limits.inboxTuples(),
                limits.windowBytes(),
                limits.trees());
        crew = new Crew(environment, spec.conf());
    }

    /**
     * Binds the worker's port and starts its hooks. Tasks open at the first {@code setActive(true)}, once the peers
     * are connected.
     *
     * @throws IOException if the port cannot be bound
     */
    public static Engine start(WorkerSpec spec, Placement placement, EngineListener listener) throws IOException {
        Engine engine = new Engine(spec, placement, listener);
        try {
            engine.transport.listen();
            engine.begin(placement);
            return engine;
        } catch (IOException | RuntimeException e) {
            engine.close();
            throw e;
        }
    }

    private void begin(Placement first) {
        environment.sweeper().start();
        environment.pulse().start(this::onBeat);
        place(first);
        users.inBackground("gale-hooks", () -> {
            spec.companion().start(users.scope());
            users.startHooks();
            synchronized (this) {
                hooksStarted = true;
                advance();
            }
        });
    }

    /** Lets the spouts run, or stops them. Bolts, ticks and callbacks go on either way. */
    @Override
    public synchronized void setActive(boolean active) {
        everActive |= active;
        state.setActive(active);
        stateChanged();
    }

    /** Connects to the workers of a coming placement, and loads the classes that this one will need. */
    @Override
    public synchronized void prepare(Placement next) {
        if (closed || next.epoch() <= placement.epoch() || next.equals(prepared)) {
            return;
        }
        prepared = next;
        relink(true);
        List<String> arriving = next.executorsOf(spec.address()).stream()
                .filter(tasks -> !crew.runs(tasks) && graph.kind(tasks) != Kind.ACKER)
                .map(tasks -> spec.layout().componentOf(tasks.first()))
                .distinct()
                .toList();
        warmUps++;
        users.inBackground("gale-warm-up", () -> {
            users.newKryo();
            arriving.forEach(component -> UserObjects.component(graph.object(component), Object.class));
            synchronized (this) {
                warmUps--;
            }
        });
    }

    /** Deactivates the spouts and holds the ticks, so that the topology drains. */
    @Override
    public synchronized void pause() {
        state.setPaused(true);
        stateChanged();
    }

    /** Switches to a placement, if it is newer. Executors that it does not change keep their threads and tasks. */
    @Override
    public synchronized void place(Placement next) {
        if (closed || next.epoch() <= placement.epoch()) {
            return;
        }
        boolean handover = state.isPaused() && prepared != null;
        losses.moved(
                placement, next, spec.address(), handover, environment.pulse().now());
        handingOver = handover ? placement.workers() : Set.of();
        placement = next;
        prepared = prepared != null && prepared.epoch() > next.epoch() ? prepared : null;
        users.follow(next);
        admitPeers();

        List<TaskRange> own = next.executorsOf(spec.address());
        LOG.info("Epoch {}: this worker runs executors {}", next.epoch(), own);
        List<Executor> leaving = crew.reshape(own, switchboard.routes());
        Routes routes = switchboard.switchTo(next, crew.destinations(), transport);
        loads.reroute(routes);
        transport.broadcast(Map.of()); // What was last measured may name executors that have left.
        Map<String, Integer> feeding = switchboard.feedingWorkers(next);
        crew.all().forEach(executor -> executor.reroute(routes, feeding));
        relink(handover);
        retire(leaving);
        advance();
    }

    /** Ends a pause: new executors open, and the spouts go on. A handover that was never placed is called off. */
    @Override
    public synchronized void resume() {
        if (closed || (!state.isPaused() && prepared == null)) {
            return;
        }
        prepared = null;
        handingOver = Set.of();
        state.setPaused(false);
        relink(true);
        stateChanged();
    }

    /**
     * Changes the settings of the executors made from now on. Those that run take up the new max spout pending,
     * message timeout, debug flag and tick rate.
     */
    @Override
    public synchronized void reconfigure(Map<String, Object> topologyConf) {
        crew.reconfigure(topologyConf);
    }

    /** How far this worker is in a handover. */
    public synchronized EngineStatus status() {
        long[] activities = LongStream.concat(
                        crew.current().stream().mapToLong(Executor::activityIfQuiet),
                        LongStream.generate(transport::activityIfQuiet).limit(1))
                .toArray();
        boolean busyRetiring = crew.isRetiring() || transport.hasLeavingLinks();
        return new EngineStatus(
                placement.epoch(),
                hooksStarted && warmUps == 0 && transport.isConnected(members()),
                !busyRetiring && Arrays.stream(activities).allMatch(activity -> activity >= 0),
                Arrays.stream(activities).sum(),
                busyRetiring);
    }

    /** Has every executor look for work once more before it counts as {@linkplain #stillness still}. */
    public synchronized void nudge() {
        crew.current().forEach(Executor::stateChanged);
    }

    /** Whether this worker is idle, for tests that wait for that. */
    public synchronized Stillness stillness() {
        boolean started = hooksStarted && everConnected && environment.pulse().isCaughtUp();
        Collection<Executor> executors = everActive ? crew.current() : List.of();
        return new Stillness(
                started,
                started && executors.stream().allMatch(Executor::isStill) && transport.activityIfQuiet() >= 0,
                executors.stream().mapToLong(Executor::received).sum(),
                executors.stream().mapToLong(Executor::spoutEmits).sum());
    }

    /** The figures of each executor, since it started. One that has retired is among them once more, with its last. */
    public synchronized List<ExecutorStatistics> statistics() {
        return crew.statistics();
    }

    /** Stops the executors, cleans up their tasks and frees the port, within about three seconds. */
    @Override
    public void close() {
        List<Executor> all;
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            all = crew.all();
        }
        Stop.SHUT_DOWN.begin(all);
        Stop.SHUT_DOWN.finish(all);
        users.close();
        environment.pulse().close();
        environment.sweeper().close();
        transport.close();
    }

    private void retire(List<Executor> leaving) {
        if (leaving.isEmpty()) {
            return;
        }

        Stop.RETIRE.begin(leaving);
        users.inBackground("gale-retire", () -> {
            Stop.RETIRE.finish(leaving);
            synchronized (this) {
                for (Executor executor : leaving) {
                    crew.retired(executor);
                    users.forget(executor.destination().tasks());
                }
                advance();
            }
        });
    }

    private void stateChanged() {
        crew.current().forEach(Executor::stateChanged);
        advance();
    }

    /** Does whatever has become possible: making tasks, opening them, and failing the trees that a death broke. */
    private void advance() {
        if (closed || !hooksStarted) {
            return;
        }
        crew.launch();
        boolean connected = transport.isConnected(addresses(placement.workers()));
        everConnected |= connected;
        // A task is cleaned up before its successor opens.
        if (everActive && everConnected && !state.isPaused() && !crew.isRetiring()) {
            crew.current().forEach(Executor::start);
        }
        // Until the lost executors are back, a replay would only fail again.
        if (connected
                && placement.executors().keySet().stream()
                                .mapToInt(TaskRange::size)
                                .sum()
                        == spec.layout().taskCount()) {
            losses.take().ifPresent(beat -> crew.current().forEach(executor -> executor.failTreesUpTo(beat)));
        }
    }

    private void relink(boolean gently) {
        admitPeers();
        transport.linkTo(members(), gently);
    }

    private void admitPeers() {
        Set<InetSocketAddress> admitted = members();
        admitted.addAll(addresses(handingOver));
        transport.admit(placement.epoch(), admitted);
    }

    /** The workers of the placement, and of the one that is prepared. */
    private Set<InetSocketAddress> members() {
        Set<InetSocketAddress> members = addresses(placement.workers());
        if (prepared != null) {
            members.addAll(addresses(prepared.workers()));
        }
        return members;
    }

    private static Set<InetSocketAddress> addresses(Set<WorkerAddress> workers) {
        return workers.stream().map(WorkerAddress::unresolved).collect(Collectors.toCollection(HashSet::new));
    }

    private synchronized void onBeat(int beat) {
        crew.current().forEach(executor -> executor.onBeat(beat));
        if (beat % BEATS_PER_LOAD == 0) {
            loads.measure(crew.current()).ifPresent(transport::broadcast);
        }
    }

    private void broke(Throwable error) {
        LOG.error("The worker cannot go on", error);
        listener.failed(Constants.SYSTEM_COMPONENT_ID, (int) Constants.SYSTEM_TASK_ID, error);
    }

    private final class ToListener implements Faults {
        @Override
        public void report(int task, Throwable error) {
            listener.errorReported(spec.layout().componentOf(task), task, error);
        }

        @Override
        public void fail(int task, Throwable error) {
            listener.failed(spec.layout().componentOf(task), task, error);
        }
    }

    /** The event loop never takes the engine's lock: what needs it goes by the pulse's thread. */
    private final class FromPeers implements Peers {
        @Override
        public void received(TaskRange addressee, long sendersEpoch, Frame frame) {
            switchboard.deliver(addressee, sendersEpoch, frame);
        }

        @Override
        public void undeliverable(TaskRange addressee, Frame frame) {
            switchboard.strays().forward(addressee, frame);
        }

        @Override
        public int shareOf(TaskRange executor) {
            return switchboard.shareOf(executor);
        }

        @Override
        public void loadsReceived(Map<TaskRange, ExecutorLoad> heard) {
            loads.heard(heard);
        }

        @Override
        public void linkUp(InetSocketAddress peer, boolean restarted) {
            later(beat -> losses.linkUp(peer, restarted, beat));
        }

        @Override
        public void linkDown(InetSocketAddress peer) {
            later(beat -> losses.linkDown(peer, beat));
        }

        @Override
        public void mismatched(Exception why) {
            systemFaults.report((int) Constants.SYSTEM_TASK_ID, why);
        }

        @Override
        public void evicted() {
            listener.evicted();
        }

        @Override
        public void broke(Throwable error) {
            Engine.this.broke(error);
        }

        private void later(IntConsumer change) {
            environment.pulse().execute(() -> {
                synchronized (Engine.this) {
                    change.accept(environment.pulse().now());
                    advance();
                }
            });
        }
    }
}
