package org.apache.storm.grouping;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;

class GroupingsTest {
    private static final GlobalStreamId STREAM = new GlobalStreamId("source", "default");

    @Test
    void partialKeyGroupingSendsAnEnumWhereItsNameGoes() {
        CustomStreamGrouping byEnum = prepared(new PartialKeyGrouping(new Fields("a")), 11);
        CustomStreamGrouping byName = prepared(new PartialKeyGrouping(new Fields("a")), 11);
        for (DayOfWeek day : DayOfWeek.values()) {
            assertThat(byEnum.chooseTasks(1, new Values(day, 0)))
                    .isEqualTo(byName.chooseTasks(1, new Values(day.name(), 0)));
        }
    }

    @Test
    void shuffleGroupingGivesEachTaskOneTuplePerRound() {
        CustomStreamGrouping shuffle = prepared(new ShuffleGrouping(), 3);
        for (int round = 0; round < 4; round++) {
            assertThat(Stream.of(1, 2, 3).flatMap(i -> shuffle.chooseTasks(1, new Values(i, i)).stream()))
                    .containsExactlyInAnyOrder(10, 11, 12);
        }
    }

    @Test
    void aTaskWithNoKnownLoadCountsAsFull() {
        LoadMapping loads = new LoadMapping();
        loads.setLocal(Map.of(1, 0.25));
        loads.setRemote(Map.of(2, new Load(true, 0.1, 0.5)));
        assertThat(Stream.of(1, 2, 3).map(loads::get)).containsExactly(0.25, 0.5, 1.0);
    }

    static CustomStreamGrouping prepared(CustomStreamGrouping grouping, int tasks) {
        WorkerTopologyContext context = new WorkerTopologyContext(
                null,
                Map.of(),
                null,
                null,
                Map.of("source", Map.of("default", new Fields("a", "b"))),
                null,
                null,
                null,
                null,
                null,
                null,
                null);
        grouping.prepare(
                context, STREAM, IntStream.range(10, 10 + tasks).boxed().toList());
        return grouping;
    }
}
