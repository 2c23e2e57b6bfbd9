package io.gale.engine.outbox;

import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Destination;
import io.gale.engine.flow.Routes;
import io.gale.engine.flow.Signal;
import io.gale.engine.flow.Window;
import io.gale.engine.grouping.Groupers;
import io.gale.engine.grouping.Loads;
import io.gale.engine.stats.Meters;
import io.gale.engine.tuple.AckKind;
import io.gale.engine.tuple.EngineTuple;
import io.gale.engine.tuple.Origin;
import io.gale.engine.tuple.RootIds;
import io.gale.topology.TaskRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** A spout's emit, from taking the outbox's lock to publishing the batch, towards tasks that always have room. */
@State(Scope.Thread)
public class RouterBenchmark implements Faults {
    private static final int ACKER = 1;
    private static final int BOLT_TASKS = 4;
    private static final int SPOUT = ACKER + BOLT_TASKS + 1;
    private static final int KEYS = 1024;

    @Param({"shuffle", "fields", "fields-remote"})
    public String route;

    private final List<List<Object>> tuples = IntStream.range(0, KEYS)
            .mapToObj(key -> List.<Object>of("word" + key))
            .toList();
    private RootIds roots;
    private Outbox outbox;
    private long sent;

    @Setup
    public void wire(Blackhole receivers) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout(Wirings.SPOUT, () -> "text");
        BoltDeclarer bolt = builder.setBolt(Wirings.BOLT, tuple -> {}, BOLT_TASKS);
        if (route.equals("shuffle")) {
            bolt.shuffleGrouping(Wirings.SPOUT);
        } else {
            bolt.fieldsGrouping(Wirings.SPOUT, new Fields("lambda"));
        }
        StormTopology topology = builder.createTopology();
        Wiring wiring = Wirings.of(topology, Integer.MAX_VALUE);
        Routes routes = routes(receivers);
        Loads loads = new Loads(1, routes, Map.of());
        roots = wiring.roots();
        outbox = new Outbox(
                wiring,
                new TaskRange(SPOUT, SPOUT),
                routes,
                Thread.currentThread(),
                new Signal(),
                new Sweeper(error -> {}),
                this,
                new Meters());
        outbox.declareStreams(new Groupers(Wirings.scope(topology).workerContext(), () -> loads, true));
    }

    private Routes routes(Blackhole receivers) {
        Map<Destination, Integer> executors = new HashMap<>();
        for (int task = ACKER; task <= SPOUT; task++) {
            boolean remote = route.endsWith("remote") && task != ACKER && task != SPOUT;
            Window window = new Window(32_768, Long.MAX_VALUE, Integer.MAX_VALUE);
            executors.put(
                    new Drain(new TaskRange(task, task), remote, window, receivers),
                    remote ? Routes.SAME_HOST : Routes.SAME_WORKER);
        }
        return new Routes(SPOUT, executors);
    }

    @Benchmark
    public List<Integer> untracked() {
        return emit(false);
    }

    @Benchmark
    public List<Integer> tracked() {
        return emit(true);
    }

    private List<Integer> emit(boolean tracked) {
        List<Object> tuple = tuples.get((int) (++sent & (KEYS - 1)));
        Object[] values = EngineTuple.copyOf(tuple);
        Router router = outbox.lock();
        try {
            Origin origin = router.route(SPOUT, "default", Router.BY_GROUPING, values, tuple)
                    .origin(SPOUT);
            if (tracked) {
                long root = roots.root(SPOUT, ACKER, sent);
                router.tellAcker(AckKind.INIT, root, router.send(origin, values, root));
            } else {
                router.send(origin, values);
            }
            return router.targets();
        } finally {
            outbox.finishEmit();
        }
    }

    @Override
    public void report(int task, Throwable error) {
        throw new AssertionError(error);
    }

    @Override
    public void fail(int task, Throwable error) {
        throw new AssertionError(error);
    }

    /** An executor that is done with each batch at once. */
    private record Drain(TaskRange tasks, boolean isRemote, Window window, Blackhole receivers) implements Destination {
        @Override
        public void put(Batch batch) {
            receivers.consume(batch);
            batch.owe(window);
            batch.release();
        }
    }
}
