package io.gale.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.storm.generated.StormTopology;
import org.junit.jupiter.api.Test;

class TaskLayoutTest {
    @Test
    void componentsTakeIdsInTheOrderOfTheirNames() {
        StormTopology topology =
                new Sketch().spout("spout").bolt("count").hint(2).bolt("Z").build();

        TaskLayout layout = TaskLayout.of(topology, Map.of());

        assertThat(IntStream.rangeClosed(1, layout.taskCount()).mapToObj(layout::componentOf))
                .containsExactly("Z", "__acker", "count", "count", "spout");
        assertThat(layout.componentOf(-1)).isEqualTo("__system");
        assertThatIllegalArgumentException().isThrownBy(() -> layout.componentOf(6));
    }

    @Test
    void thereIsAnAckerForEachWorkerUnlessTheSettingsSayOtherwise() {
        StormTopology topology = new Sketch().spout("s").build();

        assertThat(TaskLayout.executorCounts(topology, Map.of("topology.workers", 3)))
                .containsEntry("__acker", 3);
        assertThat(TaskLayout.of(topology, Map.of("topology.workers", 3, "topology.acker.executors", 0))
                        .components())
                .containsOnlyKeys("s");
    }

    @Test
    void aComponentsOwnSettingsBeatTheTopologys() {
        StormTopology topology = new Sketch()
                .spout("inherits")
                .hint(9)
                .bolt("own")
                .hint(2)
                .conf(Map.of("topology.tasks", 3))
                .bolt("capped")
                .conf(Map.of("topology.tasks", 50))
                .bolt("freed")
                .conf(Map.of("topology.tasks", 50, "topology.max.task.parallelism", 20))
                .build();
        Map<String, Object> conf =
                Map.of("topology.tasks", 4, "topology.max.task.parallelism", 6, "topology.workers", 7);

        assertThat(TaskLayout.of(topology, conf).taskCounts())
                .isEqualTo(Map.of("inherits", 4, "own", 3, "capped", 6, "freed", 20, "__acker", 7));
        assertThat(TaskLayout.executorCounts(topology, conf))
                .isEqualTo(Map.of("inherits", 4, "own", 2, "capped", 1, "freed", 1, "__acker", 7));
    }

    @Property(tries = 200, seed = "3")
    void executorsShareEveryTaskEvenlyAndOnce(
            @ForAll("counts") Map<String, Integer> tasks, @ForAll("counts") Map<String, Integer> wanted) {
        TaskLayout layout = TaskLayout.of(tasks);

        List<TaskRange> executors = layout.executors(wanted);

        assertThat(TaskLayout.of(layout.taskCounts())).isEqualTo(layout);
        assertThat(executors.stream().flatMap(executor -> executor.tasks().stream()))
                .containsExactlyElementsOf(
                        IntStream.rangeClosed(1, layout.taskCount()).boxed().toList());
        executors.stream()
                .collect(Collectors.groupingBy(executor -> layout.componentOf(executor.first())))
                .forEach((component, own) -> {
                    List<Integer> sizes = own.stream().map(TaskRange::size).toList();
                    assertThat(sizes)
                            .hasSize(Math.min(tasks.get(component), wanted.getOrDefault(component, 1)))
                            .isSortedAccordingTo(Comparator.reverseOrder());
                    assertThat(sizes.get(0) - sizes.get(sizes.size() - 1)).isLessThanOrEqualTo(1);
                    assertThat(sizes.stream().mapToInt(size -> size).sum()).isEqualTo(tasks.get(component));
                });
    }

    @Provide
    Arbitrary<Map<String, Integer>> counts() {
        return Arbitraries.maps(
                        Arbitraries.of("$x", "9", "Z", "__acker", "a"),
                        Arbitraries.integers().between(1, 30))
                .ofMaxSize(5);
    }
}
