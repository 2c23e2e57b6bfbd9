package io.gale.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.config.ConfigFiles;
import io.gale.engine.net.Medium;
import io.gale.engine.stats.ExecutorStatistics;
import io.gale.security.Keyring;
import io.gale.topology.TaskLayout;
import io.gale.topology.TaskRange;
import io.netty.channel.Channel;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Runs a topology on several engines in this JVM, over real sockets, in the place of Nimbus and the supervisors. */
final class Rig implements AutoCloseable {
    final TopologyBuilder builder = new TopologyBuilder();
    final Map<String, Object> conf = new HashMap<>(ConfigFiles.defaults());
    final Queue<Throwable> reported = new ConcurrentLinkedQueue<>();
    final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    final Set<Integer> evicted = ConcurrentHashMap.newKeySet();
    /** The key of each worker that has one. */
    final Map<Integer, Keyring> keys = new HashMap<>();

    private final Map<Integer, Engine> engines = new TreeMap<>();
    private final Map<Integer, WorkerAddress> addresses = new HashMap<>();
    private final Map<Integer, Relay> relays = new ConcurrentHashMap<>();
    private StormTopology topology;
    private TaskLayout layout;
    private Placement placement;

    Rig() {
        conf.put(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 600);
        conf.put(Config.TOPOLOGY_ACKER_EXECUTORS, 2);
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(60))
                .untilAsserted(assertion);
    }

    static List<Integer> numbersBelow(int limit) {
        return IntStream.range(0, limit).boxed().toList();
    }

    static List<Integer> sorted(Collection<Integer> numbers) {
        return numbers.stream().sorted().toList();
    }

    void spout(String id, Source source) {
        builder.setSpout(id, source.spout());
    }

    BoltDeclarer bolt(String id, Step step, int executors) {
        return builder.setBolt(id, step.bolt(), executors);
    }

    /** Sets all four buffers. */
    void buffers(int size) {
        List.of("executor.receive", "executor.send", "receiver", "transfer")
                .forEach(name -> conf.put("topology." + name + ".buffer.size", size));
    }

    /** Starts the topology, with its executors dealt to the workers in turn. */
    void start(int workers) {
        AtomicInteger dealt = new AtomicInteger();
        start((component, tasks) -> dealt.getAndIncrement() % workers);
    }

    /** Starts the topology, with each executor on the worker of the given number, or on none if that is negative. */
    void start(ToIntBiFunction<String, TaskRange> workerOf) {
        topology = builder.createTopology();
        layout = TaskLayout.of(topology, conf);
        placement = new Placement(0, Map.of());
        placement = next(Map.of(), workerOf);
        startMissingWorkers(placement, placement);
    }

    /** A placement of the next epoch, in which some components have another number of executors. */
    Placement next(Map<String, Integer> executors, ToIntBiFunction<String, TaskRange> workerOf) {
        Map<String, Integer> counts = new HashMap<>(TaskLayout.executorCounts(topology, conf));
        counts.putAll(executors);
        Map<TaskRange, WorkerAddress> placed = new HashMap<>();
        for (TaskRange tasks : layout.executors(counts)) {
            int worker = workerOf.applyAsInt(layout.componentOf(tasks.first()), tasks);
            if (worker >= 0) {
                placed.put(tasks, address(worker));
            }
        }
        return new Placement(placement.epoch() + 1, placed);
    }

    WorkerAddress address(int worker) {
        return addresses.computeIfAbsent(worker, unused -> {
            try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                relays.put(probe.getLocalPort(), new Relay(probe.getLocalPort()));
                return new WorkerAddress("127.0.0.1", probe.getLocalPort());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private void startMissingWorkers(Placement needed, Placement current) {
        Map.copyOf(addresses).forEach((worker, address) -> {
            if (needed.workers().contains(address) && !engines.containsKey(worker)) {
                engines.put(worker, launch(worker, current));
            }
        });
    }

    Engine launch(int worker, Placement current) {
        WorkerSpec spec = new WorkerSpec(
                "test-1-1",
                topology,
                conf,
                layout,
                address(worker),
                Path.of("."),
                Path.of("."),
                Rig.class.getClassLoader(),
                new Network(new Relayed(Optional.ofNullable(keys.get(worker)))),
                task -> () -> {});
        try {
            Engine engine = Engine.start(spec, current, new Listener(worker));
            engine.setActive(true);
            return engine;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Engine engine(int worker) {
        return engines.get(worker);
    }

    void kill(int worker) {
        engines.remove(worker).close();
    }

    /** Stops telling a worker anything, and returns it still running. */
    Engine abandon(int worker) {
        return engines.remove(worker);
    }

    void restart(int worker) {
        engines.put(worker, launch(worker, placement));
    }

    /** Switches to a placement as after the loss of a worker. */
    void place(Placement next) {
        placement = next;
        engines.values().forEach(engine -> engine.place(next));
        startMissingWorkers(next, next);
    }

    /** Switches to a placement as a rebalance does. */
    void handOver(Placement next, boolean drain) {
        startMissingWorkers(next, placement);
        engines.values().forEach(engine -> engine.prepare(next));
        eventually(() -> assertThat(statuses()).allMatch(EngineStatus::connected));
        engines.values().forEach(Engine::pause);
        if (drain) {
            awaitDrained();
        }
        placement = next;
        engines.values().forEach(engine -> engine.place(next));
        eventually(() -> assertThat(statuses()).noneMatch(EngineStatus::retiring));
        engines.values().forEach(Engine::resume);
        for (int worker : List.copyOf(engines.keySet())) {
            if (!next.workers().contains(address(worker))) {
                eventually(() -> assertThat(engine(worker).status().quiet()).isTrue());
                kill(worker);
            }
        }
    }

    /** Returns once no tuple is queued or executing anywhere. The spouts must be paused or inactive. */
    void awaitDrained() {
        eventually(() -> assertThat(statuses()).allMatch(EngineStatus::quiet).isEqualTo(statuses()));
    }

    /** Lets all that is under way come to its end, so that a test can say what did not happen. */
    void settle() {
        engines.values().forEach(Engine::pause);
        awaitDrained();
        engines.values().forEach(Engine::resume);
    }

    private List<EngineStatus> statuses() {
        return engines.values().stream().map(Engine::status).toList();
    }

    List<ExecutorStatistics> statistics(String component) {
        return engines.values().stream()
                .flatMap(engine -> engine.statistics().stream())
                .filter(executor -> executor.component().equals(component))
                .toList();
    }

    /** Returns once a component's first executor has waited on backpressure, or on max spout pending, for a while. */
    void awaitHeldBack(String component) {
        long before = statistics(component).get(0).heldBackNanos();
        eventually(
                () -> assertThat(statistics(component).get(0).heldBackNanos()).isGreaterThan(before + 200_000_000));
    }

    Relay relay(int worker) {
        return relays.get(address(worker).port());
    }

    void resetConnections() {
        relays.values().forEach(Relay::reset);
    }

    @Override
    public void close() throws IOException {
        engines.values().parallelStream().forEach(Engine::close);
        for (Relay relay : relays.values()) {
            relay.close();
        }
        Shared.forgetAll();
        assertThat(failures).isEmpty();
    }

    private final class Listener implements EngineListener {
        private final int worker;

        Listener(int worker) {
            this.worker = worker;
        }

        @Override
        public void errorReported(String component, int task, Throwable error) {
            reported.add(error);
        }

        @Override
        public void failed(String component, int task, Throwable error) {
            failures.add(error);
        }

        @Override
        public void evicted() {
            evicted.add(worker);
        }
    }

    /** TCP, with each worker reached through its relay. */
    private final class Relayed implements Medium {
        private final Medium tcp;

        Relayed(Optional<Keyring> key) {
            tcp = new Medium.Tcp(InetAddress.getLoopbackAddress(), key);
        }

        @Override
        public Optional<Keyring> key() {
            return tcp.key();
        }

        @Override
        public IoHandlerFactory io() {
            return tcp.io();
        }

        @Override
        public Class<? extends ServerChannel> serverChannel() {
            return tcp.serverChannel();
        }

        @Override
        public Class<? extends Channel> clientChannel() {
            return tcp.clientChannel();
        }

        @Override
        public SocketAddress listenAt(InetSocketAddress worker) {
            return tcp.listenAt(worker);
        }

        @Override
        public SocketAddress locate(InetSocketAddress worker) {
            return new InetSocketAddress(
                    InetAddress.getLoopbackAddress(),
                    relays.get(worker.getPort()).port());
        }
    }
}
