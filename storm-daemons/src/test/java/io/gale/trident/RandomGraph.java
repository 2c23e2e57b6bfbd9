package io.gale.trident;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.storm.grouping.PartialKeyGrouping;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.JoinType;
import org.apache.storm.trident.Stream;
import org.apache.storm.trident.TridentState;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.fluent.ChainedFullAggregatorDeclarer;
import org.apache.storm.trident.fluent.GroupedStream;
import org.apache.storm.trident.operation.BaseFunction;
import org.apache.storm.trident.operation.ReducerAggregator;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.operation.builtin.Count;
import org.apache.storm.trident.operation.builtin.Equals;
import org.apache.storm.trident.operation.builtin.MapGet;
import org.apache.storm.trident.operation.builtin.Negate;
import org.apache.storm.trident.operation.builtin.Sum;
import org.apache.storm.trident.spout.IBatchSpout;
import org.apache.storm.trident.state.StateFactory;
import org.apache.storm.trident.testing.CountAsAggregator;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.trident.windowing.InMemoryWindowsStore;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/**
 * A random graph of operations, built twice over: as streams, and as plain lists of what each batch must hold. Every
 * stream has the fields {@code k} and {@code v}, so that any operation fits after any other.
 */
final class RandomGraph {
    static final int BATCHES = 6;

    private static final Fields K = new Fields("k");
    private static final Fields V = new Fields("v");
    private static final Fields KV = new Fields("k", "v");
    private static final Fields SUM = new Fields("sum");

    final TridentTopology topology = new TridentTopology();
    final List<Flow> flows = new ArrayList<>();

    private final World world;
    private final Random dice;

    record Row(long k, long v) implements Serializable {}

    /** A stream, with the rows that it has in each batch. */
    record Flow(String story, Stream stream, List<List<Row>> batches) {}

    RandomGraph(World world, long seed) {
        this.world = world;
        dice = new Random(seed);
        for (int sources = 1 + dice.nextInt(2); sources > 0; sources--) {
            flows.add(source());
        }
        for (int steps = 4 + dice.nextInt(6); steps > 0; steps--) {
            Flow next = step(any());
            flows.add(new Flow(next.story(), next.stream().parallelismHint(1 + dice.nextInt(3)), next.batches()));
        }
    }

    private Flow any() {
        return flows.get(Math.max(dice.nextInt(flows.size()), dice.nextInt(flows.size())));
    }

    private Flow source() {
        List<List<Row>> batches = IntStream.range(0, BATCHES)
                .mapToObj(batch -> IntStream.range(0, dice.nextInt(3) * dice.nextInt(6))
                        .mapToObj(i -> new Row(dice.nextInt(5), dice.nextInt(20)))
                        .toList())
                .toList();
        String name = world.id + "-" + flows.size();
        return new Flow(
                "source" + flows.size(), topology.newStream(name, new RowSpout(world.id, name, batches)), batches);
    }

    private Flow step(Flow in) {
        String id = world.id;
        Stream s = in.stream();
        String state = "state" + flows.size();
        return switch (dice.nextInt(16)) {
            case 0 ->
                each(
                        in,
                        "map",
                        s.map(t -> {
                            World.of(id).risk("in a function", 40);
                            return new Values((number(t, 0) + number(t, 1)) % 5, number(t, 1));
                        }),
                        rows -> rows.stream()
                                .map(r -> new Row((r.k + r.v) % 5, r.v))
                                .toList());
            case 1 ->
                each(
                        in,
                        "each",
                        s.each(V, new Halves(), SUM)
                                .project(new Fields("k", "sum"))
                                .map(t -> new Values(t.toArray()), KV),
                        rows -> rows.stream()
                                .filter(r -> r.v % 2 == 0)
                                .map(r -> new Row(r.k, r.v / 2))
                                .toList());
            case 2 ->
                each(
                        in,
                        "flatMap",
                        s.flatMap(t -> Collections.nCopies((int) (number(t, 1) % 3), new Values(t.toArray()))),
                        rows -> rows.stream()
                                .flatMap(r -> Collections.nCopies((int) (r.v % 3), r).stream())
                                .toList());
            case 3 ->
                each(
                        in,
                        "filter",
                        s.filter(new Negate(new Equals())),
                        rows -> rows.stream().filter(r -> r.k != r.v).toList());
            case 4, 5 -> each(in, "repartition", repartition(dice.nextBoolean() ? s : repartition(s)), rows -> rows);
            case 6 -> each(in, "sum", keyed(s.aggregate(V, new Sum(), SUM)), rows -> List.of(new Row(0, total(rows))));
            case 7 ->
                each(
                        in,
                        "sum by key",
                        renamed(
                                dice.nextBoolean()
                                        ? s.groupBy(K).aggregate(V, new Sum(), SUM)
                                        : s.groupBy(K).aggregate(V, new Adder(), SUM)),
                        RandomGraph::sums);
            case 8 ->
                each(
                        in,
                        "chain",
                        chained(s),
                        rows -> sums(
                                rows.stream().map(r -> new Row(r.k, r.v + 1)).toList()));
            case 9, 10 -> merge(in, any());
            case 11 -> join(in, any(), dice.nextBoolean() ? JoinType.INNER : JoinType.OUTER);
            case 12 -> running(in, s.groupBy(K), state);
            case 13 -> {
                long[] sum = {0};
                yield each(
                        in,
                        "running sum",
                        keyed(s.persistentAggregate(store(state), V, new Sum(), SUM)
                                .newValuesStream()),
                        rows -> List.of(new Row(0, sum[0] += total(rows))));
            }
            case 14 ->
                each(
                        in,
                        "max",
                        keyed(s.batchGlobal().maxBy("v").project(V)),
                        rows -> rows.stream().map(Row::v).max(Long::compare).map(v -> new Row(0, v)).stream()
                                .toList());
            default -> window(in, state);
        };
    }

    private Stream repartition(Stream s) {
        return switch (dice.nextInt(7)) {
            case 0 -> s.shuffle();
            case 1 -> s.localOrShuffle();
            case 2 -> s.partitionBy(V);
            case 3 -> s.global();
            case 4 -> s.batchGlobal();
            case 5 -> s.identityPartition();
            default -> s.partition(new PartialKeyGrouping(K));
        };
    }

    /** With only combiners, the chain runs on both sides of the network. */
    private Stream chained(Stream s) {
        ChainedFullAggregatorDeclarer chain = s.groupBy(K).chainedAgg().aggregate(V, new Sum(), SUM);
        Fields count = new Fields("count");
        return (dice.nextBoolean()
                        ? chain.aggregate(new Count(), count)
                        : chain.aggregate(new CountAsAggregator(), count))
                .chainEnd()
                .map(t -> new Values(t.get(0), number(t, 1) + number(t, 2)), KV);
    }

    private Flow merge(Flow left, Flow right) {
        return both(
                left,
                right,
                "merge",
                topology.merge(left.stream(), right.stream()),
                (ours, theirs) ->
                        List.of(ours, theirs).stream().flatMap(List::stream).toList());
    }

    /** The right side is summed first, which keeps a chain of joins small. */
    private Flow join(Flow left, Flow right, JoinType rightType) {
        Stream summed = right.stream().groupBy(K).aggregate(V, new Sum(), SUM);
        Stream joined = topology.join(
                        left.stream(),
                        K,
                        summed,
                        K,
                        new Fields("k", "v", "sum"),
                        JoinType.mixed(JoinType.INNER, rightType))
                .map(t -> new Values(t.get(0), number(t, 1) + (t.get(2) == null ? 1000 : number(t, 2))), KV);
        return both(left, right, rightType + " join", joined, (ours, theirs) -> {
            Map<Long, Long> sums = byKey(theirs);
            return ours.stream()
                    .filter(r -> rightType == JoinType.OUTER || sums.containsKey(r.k))
                    .map(r -> new Row(r.k, r.v + sums.getOrDefault(r.k, 1000L)))
                    .toList();
        });
    }

    /** Either the new values of a state, or the input with each key's value looked up in that state. */
    private Flow running(Flow in, GroupedStream byKey, String name) {
        TridentState state = dice.nextBoolean()
                ? byKey.persistentAggregate(store(name), V, new Sum(), SUM)
                : byKey.persistentAggregate(store(name), V, new Adder(), SUM);
        boolean queried = dice.nextBoolean();
        Stream changed = state.parallelismHint(1 + dice.nextInt(3)).newValuesStream();
        Stream out = queried ? changed.project(K).groupBy(K).stateQuery(state, K, new MapGet(), SUM) : changed;
        Map<Long, Long> totals = new HashMap<>();
        return each(
                in,
                queried ? "query" : "running sums",
                renamed(out),
                rows -> sums(rows).stream()
                        .map(r -> new Row(r.k, totals.merge(r.k, r.v, Long::sum)))
                        .toList());
    }

    private Flow window(Flow in, String name) {
        String id = world.id;
        int slide = 1 + dice.nextInt(4);
        int length = slide + dice.nextInt(4);
        Stream counts = in.stream()
                .global()
                .slidingWindow(
                        length,
                        slide,
                        conf -> World.of(id).thing(name, InMemoryWindowsStore::new),
                        V,
                        new CountAsAggregator(),
                        SUM);
        long[] seen = {0};
        return each(
                in,
                "window",
                keyed(counts),
                rows -> LongStream.rangeClosed(seen[0] + 1, seen[0] += rows.size())
                        .filter(n -> n % slide == 0)
                        .mapToObj(n -> new Row(0, Math.min(n, length)))
                        .toList());
    }

    private StateFactory store(String name) {
        return dice.nextBoolean() ? Stores.opaque(world, name) : Stores.transactional(world, name);
    }

    private static Flow each(Flow in, String what, Stream out, Function<List<Row>, List<Row>> model) {
        return new Flow(
                in.story() + " > " + what, out, in.batches().stream().map(model).toList());
    }

    private static Flow both(
            Flow left, Flow right, String what, Stream out, BiFunction<List<Row>, List<Row>, List<Row>> model) {
        return new Flow(
                what + "(" + left.story() + ", " + right.story() + ")",
                out,
                IntStream.range(0, BATCHES)
                        .mapToObj(i -> model.apply(
                                left.batches().get(i), right.batches().get(i)))
                        .toList());
    }

    private static Stream keyed(Stream values) {
        return values.map(t -> new Values(0L, number(t, 0)), KV);
    }

    private static Stream renamed(Stream pairs) {
        return pairs.map(t -> new Values(number(t, 0), number(t, 1)), KV);
    }

    static long number(TridentTuple tuple, int field) {
        return ((Number) tuple.get(field)).longValue();
    }

    private static long total(List<Row> rows) {
        return rows.stream().mapToLong(Row::v).sum();
    }

    private static Map<Long, Long> byKey(List<Row> rows) {
        return rows.stream().collect(Collectors.toMap(Row::k, Row::v, Long::sum));
    }

    private static List<Row> sums(List<Row> rows) {
        return byKey(rows).entrySet().stream()
                .map(sum -> new Row(sum.getKey(), sum.getValue()))
                .toList();
    }

    private static final class Halves extends BaseFunction {
        @Override
        public void execute(TridentTuple tuple, TridentCollector collector) {
            if (number(tuple, 0) % 2 == 0) {
                collector.emit(new Values(number(tuple, 0) / 2));
            }
        }
    }

    private record Adder() implements ReducerAggregator<Long> {
        @Override
        public Long init() {
            return 0L;
        }

        @Override
        public Long reduce(Long sum, TridentTuple tuple) {
            return sum + number(tuple, 0);
        }
    }

    /** Deals each batch's rows to its tasks, and notes each batch that it is told has committed. */
    private static final class RowSpout implements IBatchSpout {
        private final String world;
        private final String name;
        private final List<List<Row>> batches;
        private int index;
        private int tasks;

        RowSpout(String world, String name, List<List<Row>> batches) {
            this.world = world;
            this.name = name;
            this.batches = batches;
        }

        @Override
        public void open(Map<String, Object> conf, TopologyContext context) {
            index = context.getThisTaskIndex();
            tasks = context.getComponentTasks(context.getThisComponentId()).size();
        }

        @Override
        public void emitBatch(long txid, TridentCollector collector) {
            List<Row> rows = txid > BATCHES ? List.of() : batches.get((int) txid - 1);
            for (int i = index; i < rows.size(); i += tasks) {
                collector.emit(new Values(rows.get(i).k, rows.get(i).v));
                World.of(world).risk("in the spout", 40);
            }
        }

        @Override
        public void ack(long txid) {
            if (txid >= BATCHES) {
                World.of(world).thing("finished", ConcurrentHashMap::newKeySet).add(name);
            }
        }

        @Override
        public void close() {}

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return null;
        }

        @Override
        public Fields getOutputFields() {
            return KV;
        }
    }
}
