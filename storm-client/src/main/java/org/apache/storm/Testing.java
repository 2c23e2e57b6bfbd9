package org.apache.storm;

import static java.util.Objects.requireNonNullElse;

import io.gale.config.ConfigFiles;
import io.gale.config.Settings;
import io.gale.testing.Completion;
import io.gale.testing.Deadline;
import io.gale.testing.Track;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.testing.CompletableSpout;
import org.apache.storm.testing.CompleteTopologyParam;
import org.apache.storm.testing.FixedTuple;
import org.apache.storm.testing.MkClusterParam;
import org.apache.storm.testing.MkTupleParam;
import org.apache.storm.testing.TestJob;
import org.apache.storm.testing.TrackedTopology;
import org.apache.storm.testing.TupleCaptureBolt;
import org.apache.storm.thrift.TException;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.utils.Time;
import org.apache.storm.utils.Utils;

/**
 * Helpers for tests of topologies.
 *
 * <pre>{@code
 * try (LocalCluster cluster = new LocalCluster()) {
 *     MockedSources sources = new MockedSources();
 *     sources.addMockData("lines", new Values("to be or not to be"));
 *     CompleteTopologyParam param = new CompleteTopologyParam();
 *     param.setMockedSources(sources);
 *     List<List<Object>> words = Testing.readTuples(Testing.completeTopology(cluster, topology, param), "split");
 * }
 * }</pre>
 *
 * <p>Every wait ends in an {@link AssertionError} after {@link #TEST_TIMEOUT_MS}, unless it is given another limit.
 */
public class Testing {
    /** 10 s, or what the environment variable {@code STORM_TEST_TIMEOUT_MS} says. */
    public static final int TEST_TIMEOUT_MS = Deadline.DEFAULT_MILLIS;

    public Testing() {}

    /** Like {@link #whileTimeout(long, Condition, Runnable)}, with the default timeout. */
    public static void whileTimeout(Condition condition, Runnable body) {
        whileTimeout(TEST_TIMEOUT_MS, condition, body);
    }

    /** Runs the body again and again while the condition holds. The timeout goes by the real clock. */
    public static void whileTimeout(long timeoutMs, Condition condition, Runnable body) {
        Deadline deadline = new Deadline(timeoutMs);
        while (condition.exec()) {
            deadline.check(() -> "a condition to become false");
            body.run();
        }
    }

    /** Whether all items pass the test. */
    public static <T> boolean isEvery(Collection<T> data, Predicate<T> pred) {
        return data.stream().allMatch(pred);
    }

    /** Runs the code with {@link Time} simulated. */
    @SuppressWarnings("try") // The simulation acts by being open.
    public static void withSimulatedTime(Runnable code) {
        try (Time.SimulatedTime time = new Time.SimulatedTime()) {
            code.run();
        }
    }

    /** Runs the job with a cluster, and then closes that. */
    public static void withLocalCluster(TestJob code) {
        withLocalCluster(new MkClusterParam(), code);
    }

    /** Runs the job with a cluster as described, and then closes that. */
    public static void withLocalCluster(MkClusterParam param, TestJob code) {
        run(builder(param), code);
    }

    /** Like {@link #withLocalCluster(TestJob)}, with simulated time. */
    public static void withSimulatedTimeLocalCluster(TestJob code) {
        withSimulatedTimeLocalCluster(new MkClusterParam(), code);
    }

    /** Like {@link #withLocalCluster(MkClusterParam, TestJob)}, with simulated time. */
    public static void withSimulatedTimeLocalCluster(MkClusterParam param, TestJob code) {
        run(builder(param).withSimulatedTime(), code);
    }

    /** Like {@link #withLocalCluster(TestJob)}, with simulated time, for tracked topologies. */
    public static void withTrackedCluster(TestJob code) {
        withTrackedCluster(new MkClusterParam(), code);
    }

    /** Like {@link #withLocalCluster(MkClusterParam, TestJob)}, with simulated time, for tracked topologies. */
    public static void withTrackedCluster(MkClusterParam param, TestJob code) {
        run(builder(param).withSimulatedTime().withTracked(), code);
    }

    /**
     * Starts a cluster, which the caller closes. The map may have {@code supervisors}, {@code ports-per-supervisor},
     * {@code daemon-conf}, {@code supervisor-slot-port-min} and {@code nimbus-daemon}.
     */
    public static ILocalCluster getLocalCluster(Map<String, Object> clusterConf) {
        Settings settings = new Settings(clusterConf);
        LocalCluster.Builder builder = new LocalCluster.Builder()
                .withDaemonConf(settings.map("daemon-conf"))
                .withNimbusDaemon(settings.flag("nimbus-daemon", false));
        settings.optionalInteger("supervisors").ifPresent(builder::withSupervisors);
        settings.optionalInteger("ports-per-supervisor").ifPresent(builder::withPortsPerSupervisor);
        settings.optionalInteger("supervisor-slot-port-min").ifPresent(builder::withSupervisorSlotPortMin);
        try {
            return builder.build();
        } catch (Exception e) {
            throw Utils.wrapInRuntime(e);
        }
    }

    /** Like {@link TrackedTopology#globalAmt}, for the cluster with this tracked id. */
    public static int globalAmt(String id, String key) {
        return Track.of(id).amount(key);
    }

    /** Makes a copy of the topology with one more bolt, which captures every stream. */
    public static CapturedTopology<StormTopology> captureTopology(StormTopology topology) {
        TupleCaptureBolt capturer = new TupleCaptureBolt();
        return new CapturedTopology<>(Completion.capture(topology, capturer), capturer);
    }

    /** Makes a copy of the topology that is both captured and tracked. */
    public static CapturedTopology<TrackedTopology> trackAndCaptureTopology(
            ILocalCluster cluster, StormTopology topology) {
        CapturedTopology<StormTopology> captured = captureTopology(topology);
        return new CapturedTopology<>(new TrackedTopology(captured.topology, cluster), captured.capturer);
    }

    /** Like {@link #completeTopology(ILocalCluster, StormTopology, CompleteTopologyParam)}, with no mocks. */
    public static Map<String, List<FixedTuple>> completeTopology(ILocalCluster cluster, StormTopology topology)
            throws InterruptedException, TException {
        return completeTopology(cluster, topology, new CompleteTopologyParam());
    }

    /**
     * Runs a topology until every tuple of its spouts is acked or failed and nothing is under way, and kills it. Each
     * spout must be mocked or be a {@link CompletableSpout}. Simulated time moves on whenever the topology waits.
     *
     * @return what each component emitted, by its id
     * @throws AssertionError at the timeout, or as soon as a spout or bolt throws
     */
    public static Map<String, List<FixedTuple>> completeTopology(
            ILocalCluster cluster, StormTopology topology, CompleteTopologyParam param)
            throws TException, InterruptedException {
        return Completion.run(cluster, topology, param);
    }

    /** Moves simulated time on by 10 s. In real time, sleeps for a tenth of a second. */
    public static void simulateWait(ILocalCluster cluster) throws InterruptedException {
        if (Time.isSimulating()) {
            cluster.advanceClusterTime(10);
        } else {
            Thread.sleep(100);
        }
    }

    /** The values that a component emitted on the default stream. */
    public static List<List<Object>> readTuples(Map<String, List<FixedTuple>> results, String componentId) {
        return readTuples(results, componentId, Utils.DEFAULT_STREAM_ID);
    }

    /** The values that a component emitted on a stream. Empty if either is unknown. */
    public static List<List<Object>> readTuples(
            Map<String, List<FixedTuple>> results, String componentId, String streamId) {
        return results.getOrDefault(componentId, List.of()).stream()
                .filter(tuple -> tuple.stream.equals(streamId))
                .map(tuple -> tuple.values)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Makes a tracked copy of the topology. */
    public static TrackedTopology mkTrackedTopology(ILocalCluster cluster, StormTopology topology) {
        return new TrackedTopology(topology, cluster);
    }

    /** See {@link TrackedTopology#trackedWait()}. */
    public static void trackedWait(CapturedTopology<TrackedTopology> topo) {
        topo.topology.trackedWait();
    }

    /** See {@link TrackedTopology#trackedWait(int)}. */
    public static void trackedWait(CapturedTopology<TrackedTopology> topo, Integer amt) {
        topo.topology.trackedWait(amt);
    }

    /** See {@link TrackedTopology#trackedWait(int, int)}. */
    public static void trackedWait(CapturedTopology<TrackedTopology> topo, Integer amt, Integer timeoutMs) {
        topo.topology.trackedWait(amt, timeoutMs);
    }

    /** See {@link TrackedTopology#trackedWait()}. */
    public static void trackedWait(TrackedTopology topo) {
        topo.trackedWait();
    }

    /** See {@link TrackedTopology#trackedWait(int)}. */
    public static void trackedWait(TrackedTopology topo, Integer amt) {
        topo.trackedWait(amt);
    }

    /** See {@link TrackedTopology#trackedWait(int, int)}. */
    public static void trackedWait(TrackedTopology topo, Integer amt, Integer timeoutMs) {
        topo.trackedWait(amt, timeoutMs);
    }

    /** See {@link ILocalCluster#advanceClusterTime(int)}. */
    public static void advanceClusterTime(ILocalCluster cluster, Integer secs) throws InterruptedException {
        cluster.advanceClusterTime(secs);
    }

    /** See {@link ILocalCluster#advanceClusterTime(int, int)}. */
    public static void advanceClusterTime(ILocalCluster cluster, Integer secs, Integer step)
            throws InterruptedException {
        cluster.advanceClusterTime(secs, step);
    }

    /** How often each item occurs. */
    public static <T> Map<T, Integer> multiset(Collection<T> items) {
        Map<T, Integer> counts = new HashMap<>();
        items.forEach(item -> counts.merge(item, 1, Integer::sum));
        return counts;
    }

    /** Whether both have the same items, as often, in any order. */
    public static <T> boolean multiseteq(Collection<T> a, Collection<T> b) {
        return multiset(a).equals(multiset(b));
    }

    /** Like {@link #testTuple(List, MkTupleParam)}, with every default. */
    public static Tuple testTuple(List<Object> values) {
        return testTuple(values, new MkTupleParam());
    }

    /** Makes a tuple from task 1, to give to a bolt's {@code execute} without a cluster. */
    public static Tuple testTuple(List<Object> values, MkTupleParam param) {
        String component = requireNonNullElse(param.getComponent(), "component");
        String stream = requireNonNullElse(param.getStream(), Utils.DEFAULT_STREAM_ID);
        List<String> fields = requireNonNullElse(
                param.getFields(),
                IntStream.rangeClosed(1, values.size())
                        .mapToObj(n -> "field" + n)
                        .toList());
        GeneralTopologyContext context = new GeneralTopologyContext(
                new StormTopology(Map.of(), Map.of(), Map.of()),
                ConfigFiles.defaults(),
                Map.of(1, component),
                Map.of(component, List.of(1)),
                Map.of(component, Map.of(stream, new Fields(fields))),
                "test-storm-id");
        return new TupleImpl(context, values, component, 1, stream);
    }

    private static LocalCluster.Builder builder(MkClusterParam param) {
        LocalCluster.Builder builder = new LocalCluster.Builder()
                .withDaemonConf(param.getDaemonConf())
                .withNimbusDaemon(param.isNimbusDaemon());
        Optional.ofNullable(param.getSupervisors()).ifPresent(builder::withSupervisors);
        Optional.ofNullable(param.getPortsPerSupervisor()).ifPresent(builder::withPortsPerSupervisor);
        return builder;
    }

    private static void run(LocalCluster.Builder builder, TestJob job) {
        try (LocalCluster cluster = builder.build()) {
            job.run(cluster);
        } catch (Exception e) {
            throw Utils.wrapInRuntime(e);
        }
    }

    /** What {@link #whileTimeout} waits on. */
    public interface Condition {
        /** Whether to go on. */
        boolean exec();
    }

    /** A topology, and the bolt in it that holds what was emitted. */
    public static final class CapturedTopology<T> {
        public final T topology;
        public final TupleCaptureBolt capturer;

        public CapturedTopology(T topology, TupleCaptureBolt capturer) {
            this.topology = topology;
            this.capturer = capturer;
        }
    }
}
