package io.gale.examples.benchmark;

import static io.gale.examples.benchmark.Tuning.BATCH_100;
import static io.gale.examples.benchmark.Tuning.BATCH_1000;
import static io.gale.examples.benchmark.Tuning.EAGER;
import static io.gale.examples.benchmark.Tuning.LEAN;

import io.gale.examples.benchmark.measure.Calls;
import io.gale.examples.benchmark.measure.FullLoad;
import io.gale.examples.benchmark.measure.Latency;
import io.gale.examples.benchmark.measure.Measurement;
import io.gale.examples.benchmark.topology.AdCampaigns;
import io.gale.examples.benchmark.topology.Exclaim;
import io.gale.examples.benchmark.topology.Order;
import io.gale.examples.benchmark.topology.Payloads;
import io.gale.examples.benchmark.topology.Pipelines;
import io.gale.examples.benchmark.topology.TridentWords;
import io.gale.examples.benchmark.topology.WordCount;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;

/** Every workload, in groups. To add one, add it here and to docs/benchmarks.md. */
final class Workloads {
    private static final Measurement TUPLES = FullLoad.rate("Tuples/s");
    private static final int PENDING = 10_000;
    private static final Map<String, List<Workload>> GROUPS = new LinkedHashMap<>();

    static {
        GROUPS.put("jobs", jobs());
        GROUPS.put("shapes", shapes());
        GROUPS.put(
                "tls",
                Stream.of("pipeline-two-workers", "values-100kb", "drpc")
                        .map(name -> named(name).get(0).overTls())
                        .toList());
        GROUPS.put("growth", growth());
        GROUPS.put(
                "soak",
                List.of(Workload.of("soak", WordCount::topology, FullLoad::soak, BATCH_1000)
                        .tracked(PENDING)
                        .onTwoWorkers()));
    }

    private Workloads() {}

    private static List<Workload> jobs() {
        return List.of(
                Workload.of("pipeline", () -> pipeline(1), TUPLES, BATCH_1000),
                Workload.of("pipeline-tracked", () -> pipeline(1), TUPLES, BATCH_100)
                        .tracked(PENDING),
                Workload.of("pipeline-two-workers", () -> pipeline(2), TUPLES, BATCH_1000)
                        .onTwoWorkers(),
                Workload.of("word-count", WordCount::topology, FullLoad.rate("Sentences/s"), BATCH_1000)
                        .tracked(PENDING)
                        .onTwoWorkers(),
                Workload.of("ad-campaigns", AdCampaigns::topology, FullLoad.rate("Events/s"), BATCH_1000),
                Workload.of("trident-word-count", TridentWords::topology, FullLoad::rateAndCommitLatency, LEAN)
                        .tracked(4)
                        .with(Config.TOPOLOGY_TRIDENT_BATCH_EMIT_INTERVAL_MILLIS, 1)
                        .onTwoWorkers(),
                Workload.of("drpc", Exclaim::topology, Calls::rateAndLatency, LEAN)
                        .withAckers(),
                Workload.of("latency", () -> pipeline(2), Latency::againstLoad, EAGER)
                        .tracked(PENDING)
                        .onTwoWorkers());
    }

    private static List<Workload> shapes() {
        return List.of(
                bytes("values-1kb", 1_000, TUPLES, BATCH_100, PENDING),
                bytes("values-100kb", 100_000, TUPLES, LEAN, 200),
                Workload.of("kryo-class", () -> Pipelines.byNumber(Payloads.orders()), TUPLES, BATCH_100)
                        .with(Config.TOPOLOGY_KRYO_REGISTER, List.of(Order.class.getName()))
                        .tracked(PENDING)
                        .onTwoWorkers(),
                Workload.of("pending-1", () -> pipeline(1), TUPLES, EAGER).tracked(1),
                Workload.of("hot-key", () -> Pipelines.byValue(Payloads.hotKey(), 2), TUPLES, BATCH_100)
                        .tracked(PENDING)
                        .onTwoWorkers(),
                Workload.of("chain-10", () -> Pipelines.chain(10), TUPLES, BATCH_1000),
                Workload.of("all-grouping-16", () -> Pipelines.broadcast(16), TUPLES, BATCH_1000),
                Workload.of("executors-200", () -> Pipelines.wide(200), TUPLES, LEAN)
                        .tracked(PENDING),
                Workload.of("blocking-1ms", () -> Pipelines.blocking(16), TUPLES, LEAN)
                        .tracked(1_000));
    }

    /** Pairs that differ by a factor of ten in one thing. */
    private static List<Workload> growth() {
        return List.of(
                executors(20),
                executors(200),
                pending(10_000),
                pending(100_000),
                bytes("growth-bytes-1000", 1_000, FullLoad::cost, BATCH_100, 2_000),
                bytes("growth-bytes-10000", 10_000, FullLoad::cost, BATCH_100, 2_000));
    }

    private static Workload executors(int count) {
        return Workload.of("growth-executors-" + count, () -> Pipelines.wide(count), FullLoad::cost, LEAN)
                .tracked(PENDING);
    }

    private static Workload pending(int count) {
        return Workload.of("growth-pending-" + count, () -> Pipelines.holding(count), FullLoad::cost, BATCH_100)
                .tracked(count + PENDING);
    }

    private static Workload bytes(String name, int length, Measurement measurement, Tuning tuning, int pending) {
        return Workload.of(name, () -> Pipelines.byNumber(Payloads.bytes(length)), measurement, tuning)
                .tracked(pending)
                .onTwoWorkers();
    }

    private static StormTopology pipeline(int width) {
        return Pipelines.byValue(Payloads.texts(), width);
    }

    static Stream<Workload> all() {
        return GROUPS.values().stream().flatMap(List::stream);
    }

    /** The group or the workload of this name. */
    static List<Workload> named(String name) {
        List<Workload> found = GROUPS.getOrDefault(
                name, all().filter(workload -> workload.name().equals(name)).toList());
        if (found.isEmpty()) {
            throw new IllegalArgumentException(
                    "There is no workload '" + name + "'. The groups and their workloads:\n" + catalogue());
        }
        return found;
    }

    static String catalogue() {
        return GROUPS.entrySet().stream()
                .map(group -> "  " + group.getKey() + ": "
                        + group.getValue().stream().map(Workload::name).collect(Collectors.joining(" ")))
                .collect(Collectors.joining("\n"));
    }
}
