package org.apache.storm.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.gale.config.ConfigFiles;
import io.gale.topology.TopologyValidator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.streams.operations.mappers.PairValueMapper;
import org.apache.storm.streams.windowing.SlidingWindows;
import org.apache.storm.streams.windowing.TumblingWindows;
import org.apache.storm.streams.windowing.Window;
import org.apache.storm.testing.FeederSpout;
import org.apache.storm.topology.base.BaseWindowedBolt.Count;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;
import org.apache.storm.tuple.Fields;
import org.junit.jupiter.api.Test;

class StreamBuilderTest {
    private static final Window<?, ?> BY_CLOCK = TumblingWindows.of(Duration.seconds(1));
    private static final Window<?, ?> BY_COUNT = TumblingWindows.of(Count.of(10));

    private final StreamBuilder builder = new StreamBuilder();

    @Test
    void operationsShareABoltUntilValuesMustMove() {
        pairs(builder, 4)
                .filter(pair -> true)
                .repartition(2)
                .repartition(3)
                .countByKey()
                .mapValues(n -> n)
                .countByKey()
                .count()
                .print();

        assertThat(plan())
                .containsExactly("bolt1 x4 <- spout1 shuffled", "bolt2 x3 <- bolt1 [key]", "bolt3 x1 <- bolt2 []");
    }

    @Test
    void aClockWindowIsCutWhereItsKeysAreGatheredSoThatAllTasksWork() {
        pairs(builder, 4)
                .window(BY_CLOCK)
                .mapToPair(pair -> Pair.of(pair.value2, 1))
                .countByKey()
                .print();

        assertThat(plan()).containsExactly("bolt1 x4 <- spout1 shuffled", "window1 x4 <- bolt1 [key]");
    }

    @Test
    void anObserverOfOverlappingWindowsStaysInsideThem() {
        pairs(builder, 4)
                .window(SlidingWindows.of(Duration.seconds(2), Duration.seconds(1)))
                .peek(pair -> {})
                .countByKey()
                .print();

        assertThat(plan()).containsExactly("bolt1 x4 <- spout1 shuffled", "window1 x1 <- bolt1 []");
    }

    @Test
    void aCountWindowHasSeveralTasksUnlessItsValuesMustMeet() {
        pairs(builder, 4).window(BY_COUNT).countByKey().print();
        pairs(builder, 4).reduceByKeyAndWindow((one, other) -> one, BY_COUNT).print();
        pairs(builder, 4).window(BY_COUNT).print();

        assertThat(plan())
                .contains("window1 x1 <- bolt1 []", "window2 x4 <- bolt2 [key]", "window3 x4 <- bolt3 shuffled");
    }

    @Test
    void equalWindowsOnBothSidesOfAJoinAreOne() {
        pairs(builder, 2)
                .window(BY_CLOCK)
                .join(pairs(builder, 3).window(TumblingWindows.of(Duration.of(1000))))
                .print();

        assertThat(plan())
                .filteredOn(bolt -> bolt.startsWith("window"))
                .containsExactly("window1 x2 <- bolt1 [key], bolt2 [key]");
    }

    @Test
    void mistakesAreNamedBeforeAnythingRuns() {
        assertThatIllegalArgumentException().isThrownBy(() -> pairs(builder, 1).repartition(0));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pairs(builder, 1).join(pairs(new StreamBuilder(), 1)))
                .withMessageContaining("one StreamBuilder");

        pairs(builder, 1)
                .window(TumblingWindows.of(Count.of(1)).withTimestampField("when"))
                .print();
        assertThatIllegalArgumentException()
                .isThrownBy(builder::build)
                .withMessageContainingAll("'when'", "[name, time]");

        StreamBuilder loop = new StreamBuilder();
        StreamState<Object, Object> state = pairs(loop, 2).updateStateByKey(0, (before, value) -> value);
        state.toPairStream().map(Pair::getSecond).stateQuery(state).print();
        assertThatIllegalArgumentException().isThrownBy(loop::build).withMessageContaining("'state1'");
    }

    @Property(seed = "1", tries = 200)
    void anyGraphOfOperationsGivesAValidTopologyEachTimeOrNamesItsLoop(@ForAll long seed) {
        Random random = new Random(seed);
        StreamBuilder any = new StreamBuilder();
        List<Window<?, ?>> windows =
                List.of(BY_CLOCK, BY_COUNT, TumblingWindows.of(Duration.of(5)).withTimestampField("time"));
        List<PairStream<Object, Object>> streams = new ArrayList<>(List.of(pairs(any, 1), pairs(any, 3)));
        boolean mayLoop = false;
        for (int step = 0; step < 8; step++) {
            PairStream<Object, Object> one =
                    streams.get(random.nextBoolean() ? streams.size() - 1 : random.nextInt(streams.size()));
            int operation = random.nextInt(7);
            mayLoop |= operation == 6;
            streams.add(
                    switch (operation) {
                        case 0 -> one.repartition(1 + random.nextInt(3));
                        case 1 -> one.window(windows.get(random.nextInt(windows.size())));
                        case 2 -> one.mapToPair(pair -> Pair.of(pair.value2, pair.value1));
                        case 3 -> one.reduceByKey((first, second) -> first);
                        case 4 -> one.count().mapToPair(count -> Pair.of(count, count));
                        case 5 ->
                            one.<Object>updateStateByKey(0, (before, value) -> value)
                                    .toPairStream();
                        default -> one.join(streams.get(random.nextInt(streams.size())), (first, second) -> first);
                    });
        }
        StormTopology topology;
        try {
            topology = any.build();
        } catch (IllegalArgumentException refusal) {
            assertThat(mayLoop).isTrue();
            assertThat(refusal).hasMessageContaining("back into it");
            return;
        }
        assertThatCode(() -> TopologyValidator.validate("any", ConfigFiles.defaults(), topology))
                .doesNotThrowAnyException();
        assertThat(describe(any.build())).isEqualTo(describe(topology));
    }

    private static PairStream<Object, Object> pairs(StreamBuilder builder, int parallelism) {
        return builder.newStream(new FeederSpout(new Fields("name", "time")), new PairValueMapper<>(0, 1), parallelism);
    }

    private List<String> plan() {
        return describe(builder.build());
    }

    private static List<String> describe(StormTopology topology) {
        return topology.get_bolts().entrySet().stream()
                .map(bolt -> bolt.getKey() + " x" + bolt.getValue().get_common().get_parallelism_hint() + " <- "
                        + String.join(
                                ", ",
                                bolt.getValue().get_common().get_inputs().entrySet().stream()
                                        .map(input ->
                                                input.getKey().get_componentId() + " " + describe(input.getValue()))
                                        .sorted()
                                        .toList()))
                .sorted()
                .toList();
    }

    private static String describe(Grouping grouping) {
        return grouping.is_set_fields() ? grouping.get_fields().toString() : "shuffled";
    }
}
