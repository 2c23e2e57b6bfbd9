package io.gale.nimbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.AssignedWorker;
import io.gale.cluster.Assignment;
import io.gale.cluster.Shape;
import io.gale.cluster.StoredFile;
import io.gale.cluster.Submission;
import io.gale.cluster.TopologyRecord;
import io.gale.topology.TaskRange;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlacementsTest {
    private static final TaskRange ONLY = new TaskRange(1, 1);

    @Test
    void aSlotThatIsBeingHandedOverIsNotGivenAwayYet() {
        TopologyRecord mover = on("mover", 1);
        TopologyRecord waiter = on("waiter");

        List<TopologyRecord> changes = decide(proposal(mover, 2), proposal(waiter, 1));

        assertThat(changes).singleElement().satisfies(changed -> {
            assertThat(changed.assignment()).isEqualTo(mover.assignment());
            assertThat(changed.moving().orElseThrow().to().workers()).isEqualTo(workers(2));
        });
    }

    @Test
    void topologiesThatAreToSwapSlotsDoNotWaitForEachOtherForEver() {
        List<TopologyRecord> changes = decide(proposal(on("a", 1), 2), proposal(on("b", 2), 1));

        assertThat(changes)
                .singleElement()
                .satisfies(changed -> assertThat(changed.workers()).isEmpty());
    }

    @Test
    void noWorkerIsStoppedForAQueueThatWillClearByItself() {
        Proposal resting = new Proposal(on("c", 3), null, workers(4), true, "", false, 30);

        assertThat(decide(proposal(on("a", 1), 2), proposal(on("b", 2), 3), resting))
                .isEmpty();
    }

    @Test
    void anAnswerToAnOutdatedQuestionIsDropped() {
        TopologyRecord asked = on("a");
        TopologyRecord now = asked.withAssignment(new Assignment(5, workers(3)));

        assertThat(Placements.decide(Map.of("a", now), List.of(proposal(asked, 1)), slot -> false))
                .isEmpty();
    }

    private static List<TopologyRecord> decide(Proposal... proposals) {
        Map<String, TopologyRecord> topologies = Stream.of(proposals)
                .map(Proposal::basis)
                .collect(Collectors.toMap(TopologyRecord::id, topology -> topology));
        return Placements.decide(topologies, List.of(proposals), slot -> false);
    }

    private static TopologyRecord on(String id, int... ports) {
        StoredFile none = StoredFile.of(new byte[0]);
        Submission submission = new Submission(id, id, "me", 0, Map.of("spout", 1), none, none, List.of());
        return TopologyRecord.submitted(submission, new Shape(1, Map.of("spout", 1), "{}", Map.of()), true)
                .withAssignment(new Assignment(1, workers(ports)));
    }

    private static Proposal proposal(TopologyRecord basis, int port) {
        return new Proposal(basis, null, workers(port), true, "", true, 30);
    }

    private static List<AssignedWorker> workers(int... ports) {
        return IntStream.of(ports)
                .mapToObj(port -> new AssignedWorker("s", "host", port, 0, List.of(ONLY)))
                .toList();
    }
}
