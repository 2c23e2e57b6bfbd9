package io.gale.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.streams.Pair;
import org.apache.storm.streams.PairStream;
import org.apache.storm.streams.Stream;
import org.apache.storm.streams.StreamBuilder;
import org.apache.storm.streams.StreamState;
import org.apache.storm.streams.operations.aggregators.LongSum;
import org.apache.storm.streams.operations.mappers.PairValueMapper;
import org.apache.storm.streams.operations.mappers.TupleValueMappers;
import org.apache.storm.streams.operations.mappers.ValueMapper;
import org.apache.storm.streams.tuple.Tuple3;
import org.apache.storm.streams.windowing.SlidingWindows;
import org.apache.storm.streams.windowing.TumblingWindows;
import org.apache.storm.topology.base.BaseWindowedBolt.Count;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StreamsTest extends OnLocalCluster {
    private final StreamBuilder builder = new StreamBuilder();
    private final Feed feed = new Feed();
    private final Feed other = new Feed();

    @BeforeEach
    void useTwoWorkers() {
        conf.put(Config.TOPOLOGY_WORKERS, 2);
        conf.put(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
    }

    @Test
    void valuesAreMappedBranchedAndAckedOnlyWhenTheSinksHaveAcked() throws Exception {
        Shared<Queue<Object>> peeked = Shared.of(new ConcurrentLinkedQueue<>());
        @SuppressWarnings("unchecked") // Storm's signature has generic arrays.
        Stream<Integer>[] branches = builder.newStream(feed)
                .filter(tuple -> tuple.getInteger(0) > 0)
                .repartition(2)
                .map(tuple -> tuple.getIntegerByField("name"))
                .peek(n -> peeked.get().add(n))
                .branch(n -> n % 2 == 0, n -> n % 3 == 0);
        Hold even = into(branches[0].flatMap(n -> List.of(n, -n)));
        Hold threes = Hold.unacked();
        branches[1]
                .mapToPair(n -> Pair.of(n, "x"))
                .flatMapValues(x -> List.of(x, "y"))
                .mapValues(x -> x + "!")
                .to(threes);
        Hold raw = into(builder.newStream(other));
        submit(builder.build());
        feed.giveNumbers(0, 7);
        other.give("as it is", 1);

        assertThat(even.values(6)).containsExactlyInAnyOrder(2, -2, 4, -4, 6, -6);
        assertThat(threes.rows(2)).containsExactly(List.of(3, "x!"), List.of(3, "y!"));
        assertThat(threes.inputs(2).get(0).tuple().getFields()).containsExactly("key", "value");
        assertThat(raw.rows(1)).containsExactly(List.of("as it is", 1L));
        eventually(() -> assertThat(feed.acked()).containsExactlyInAnyOrder(0, 1, 2, 4, 5, 6));
        assertThat(peeked.get()).containsExactlyInAnyOrderElementsOf(numbers(1, 7));
        threes.inputs(2).get(1).fail();
        eventually(() -> assertThat(feed.failed()).containsExactly(3));
    }

    @Test
    void withoutAWindowAggregatesRunOverAllTasks() throws Exception {
        Stream<Integer> numbers =
                builder.newStream(feed, new ValueMapper<Integer>(0)).repartition(3);
        Hold sums = into(numbers.aggregate(new LongSum()));
        Hold counts = into(numbers.mapToPair(n ->
                        Pair.of(Pair.of(n % 2 == 0 ? Thread.State.NEW : Thread.State.BLOCKED, 0), n))
                .countByKey());
        submit(builder.build());
        feed.giveNumbers(0, 100);

        assertThat(sums.values(100)).last().isEqualTo(4950L);
        assertThat(counts.rows(100).stream()
                        .collect(Collectors.groupingBy(
                                row -> row.get(0),
                                Collectors.mapping(row -> ((Long) row.get(1)).intValue(), Collectors.toList())))
                        .values())
                .containsExactly(numbers(1, 51), numbers(1, 51));
    }

    @Test
    void aWindowGivesOneResultForAllTasksAndEachKeyStartsFromAFreshValue() throws Exception {
        Stream<Integer> windows = builder.newStream(feed, new ValueMapper<Integer>(0), 1)
                .window(SlidingWindows.of(Count.of(4), Count.of(2)));
        Hold largest = into(windows.repartition(3).reduce(Math::max));
        Hold lists = into(windows.mapToPair(n -> Pair.of(n % 2, n))
                .repartition(3)
                .<List<Integer>>aggregateByKey(new ArrayList<>(), StreamsTest::append, (one, two) -> one));
        Hold keysOfTwo = into(windows.mapToPair(n -> Pair.of(n % 3, n))
                .countByKey()
                .filter(count -> count.value2 == 2)
                .count());
        submit(builder.build());
        feed.giveNumbers(0, 6);

        assertThat(largest.values(3)).containsExactly(1, 3, 5);
        assertThat(lists.rows(6).stream().map(row -> row.get(1)))
                .containsExactly(List.of(0), List.of(1), List.of(0, 2), List.of(1, 3), List.of(2, 4), List.of(3, 5));
        assertThat(keysOfTwo.values(2)).containsExactly(1L, 1L);
    }

    private static List<Integer> append(List<Integer> list, Integer n) {
        list.add(n);
        return list;
    }

    @Test
    void clockWindowsOnSeveralTasksCountEachValueOnce() throws Exception {
        Hold counts = into(builder.newStream(feed, new ValueMapper<Integer>(0), 3)
                .window(TumblingWindows.of(Duration.of(20)))
                .flatMapToPair(n -> List.of(Pair.of(n % 10, n), Pair.of(-1, n)))
                .countByKey());
        submit(builder.build());
        numbers(0, 900).forEach(n -> feed.give(n % 3, n, 0));

        eventually(() -> assertThat(feed.acked()).hasSize(900));
        Map<Object, Long> totals = counts.rows(11).stream()
                .collect(Collectors.toMap(row -> row.get(0), row -> (Long) row.get(1), Long::sum));
        assertThat(totals)
                .hasSize(11)
                .allSatisfy((key, total) -> assertThat(total).isEqualTo(key.equals(-1) ? 900 : 90));
    }

    @Test
    void eventTimeSurvivesMappingRepartitioningAndAnEarlierWindow() throws Exception {
        Hold perTen = Hold.acking();
        Stream<Long> counts = builder.newStream(feed, TupleValueMappers.<Integer, Long, Long>of(0, 1, 1))
                .map(triple -> new Tuple3<>(triple.value1, "mapped", 0))
                .repartition(1)
                .window(TumblingWindows.of(Duration.of(10)).withTimestampField("time"))
                .count();
        counts.to(perTen);
        Hold perTwenty = into(counts.window(TumblingWindows.of(Duration.of(20)).withTimestampField("time"))
                .reduce(Long::sum));
        submit(builder.build());
        feed.giveNumbers(3, 32);

        assertThat(perTen.rows(3)).containsExactly(List.of(8L, 10L), List.of(10L, 20L), List.of(10L, 30L));
        assertThat(perTwenty.rows(1)).containsExactly(List.of(18L, 20L));
    }

    @Test
    void joinsMatchWithinOneWindowWhetherOrNotBothSidesNameIt() throws Exception {
        TumblingWindows<Duration> window = TumblingWindows.of(Duration.of(10)).withTimestampField("time");
        PairStream<String, Long> left = builder.newStream(feed, new PairValueMapper<>(0, 1));
        PairStream<String, Long> right = builder.newStream(other, new PairValueMapper<>(0, 1));
        Hold inner = into(left.window(window).join(right, Long::sum));
        Hold outerLeft = into(left.window(window).leftOuterJoin(right.window(window), (l, r) -> l + "/" + r));
        Hold outerRight = into(left.rightOuterJoin(right.window(window), (l, r) -> l + "/" + r));
        Hold full = into(left.window(window).fullOuterJoin(right));
        Hold groups = into(left.window(window).coGroupByKey(right));
        submit(builder.build());
        feed.give("both", 1);
        feed.give("both", 2);
        feed.give("left", 3);
        feed.give("right", 1000);
        other.give("both", 4);
        other.give("right", 5);
        other.give("left", 11);

        assertThat(second(inner, 2)).containsExactly(5L, 6L);
        assertThat(second(outerLeft, 3)).containsExactlyInAnyOrder("1/4", "2/4", "3/null");
        assertThat(second(outerRight, 3)).containsExactlyInAnyOrder("1/4", "2/4", "null/5");
        assertThat(second(full, 4))
                .containsExactlyInAnyOrder(Pair.of(1L, 4L), Pair.of(2L, 4L), Pair.of(3L, null), Pair.of(null, 5L));
        assertThat(second(groups, 3))
                .containsExactlyInAnyOrder(
                        Pair.of(List.of(1L, 2L), List.of(4L)),
                        Pair.of(List.of(3L), List.of()),
                        Pair.of(List.of(), List.of(5L)));
    }

    @Test
    void aJoinWithoutAWindowGivesEachMatchOnce() throws Exception {
        PairStream<String, Long> left = builder.newStream(feed, new PairValueMapper<>(0, 1), 2);
        Hold rows = into(left.join(builder.newStream(other, new PairValueMapper<String, Long>(0, 1)), Long::sum));
        submit(builder.build());
        feed.give(0, "key", 1);
        feed.give(1, "key", 2);
        other.give("key", 10);
        other.give("key", 20);
        other.give("lonely", 30);

        eventually(() -> assertThat(feed.acked().size() + other.acked().size()).isEqualTo(5));
        assertThat(second(rows, 4)).containsExactlyInAnyOrder(11L, 12L, 21L, 22L);
    }

    @Test
    void keysHaveWindowsOfTheirTasksOwn() throws Exception {
        PairStream<Integer, Integer> pairs = builder.newStream(feed, new ValueMapper<Integer>(0))
                .mapToPair(n -> Pair.of(n % 2, n))
                .repartition(2);
        Hold groups = into(pairs.groupByKeyAndWindow(TumblingWindows.of(Count.of(3))));
        Hold sums = into(pairs.reduceByKeyAndWindow(Integer::sum, TumblingWindows.of(Count.of(3))));
        submit(builder.build());
        feed.giveNumbers(0, 6);

        assertThat(second(groups, 2)).containsExactlyInAnyOrder(List.of(0, 2, 4), List.of(1, 3, 5));
        assertThat(second(sums, 2)).containsExactlyInAnyOrder(6, 9);
    }

    @Test
    void stateIsUpdatedFromWindowsAndQueriedInTheTaskOfItsKey() throws Exception {
        conf.put(Config.TOPOLOGY_STATE_CHECKPOINT_INTERVAL, 100);
        StreamState<Integer, Long> totals = builder.newStream(feed, new ValueMapper<Integer>(0))
                .window(TumblingWindows.of(Count.of(20)))
                .mapToPair(n -> Pair.of(n % 5, n))
                .countByKey()
                .repartition(3)
                .updateStateByKey(0L, Long::sum);
        Hold updates = into(totals.toPairStream());
        Hold answers =
                into(builder.newStream(other, new ValueMapper<Integer>(0)).stateQuery(totals));
        submit(builder.build());
        feed.giveNumbers(0, 40);
        eventually(() -> assertThat(feed.acked()).hasSize(40));

        other.giveNumbers(0, 7);

        eventually(() -> assertThat(other.acked()).hasSize(7));
        assertThat(updates.rows(10)).hasSize(10).contains(new Values(2, 4L), new Values(2, 8L));
        assertThat(answers.rows(5))
                .containsExactlyInAnyOrderElementsOf(
                        numbers(0, 5).stream().map(key -> new Values(key, 8L)).toList());
    }

    @Test
    void equalArraysAreOneKey() throws Exception {
        PairStream<byte[], Integer> pairs = builder.newStream(feed, new ValueMapper<Integer>(0))
                .window(TumblingWindows.of(Count.of(3)))
                .mapToPair(n -> Pair.of(new byte[] {7}, n));
        Hold counts = into(pairs.countByKey());
        Hold joined = into(pairs.reduceByKey(Math::min).join(pairs.mapToPair(pair -> Pair.of(new byte[] {7}, 1))));
        submit(builder.build());
        feed.giveNumbers(0, 3);

        assertThat(counts.rows(1).get(0)).containsExactly(new byte[] {7}, 3L);
        assertThat(joined.rows(3)).allSatisfy(row -> assertThat(row).containsExactly(new byte[] {7}, Pair.of(0, 1)));
    }

    private static Hold into(Stream<?> stream) {
        Hold sink = Hold.acking();
        stream.to(sink);
        return sink;
    }

    private static List<Object> second(Hold sink, int least) {
        return sink.rows(least).stream().map(row -> row.get(1)).toList();
    }
}
