package io.gale.examples.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.scheduler.Demand;
import io.gale.scheduler.Node;
import io.gale.scheduler.Plan;
import io.gale.scheduler.Scheduling;
import io.gale.scheduler.SchedulingException;
import io.gale.scheduler.Slot;
import io.gale.topology.TaskRange;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.StormTopology;
import org.junit.jupiter.api.Test;

class PinningSchedulerTest {
    private static final TaskRange RESIZE_1 = new TaskRange(1, 1);
    private static final TaskRange RESIZE_2 = new TaskRange(2, 2);
    private static final TaskRange SPOUT = new TaskRange(3, 3);

    private static Node node(String id, Map<String, Object> meta) {
        return new Node(id, id, List.of(6700, 6701), meta, 400, 4096);
    }

    private static Plan plan(Map<TaskRange, Slot> current, Node... nodes) throws SchedulingException {
        Demand photos = new Demand(
                "photos-1",
                "photos",
                "owner",
                0,
                Map.of("pinned.components", Map.of("resize", "gpu")),
                new StormTopology(Map.of(), Map.of(), Map.of()),
                3,
                Map.of(RESIZE_1, "resize", RESIZE_2, "resize", SPOUT, "spout"),
                current,
                Map.of(),
                false);
        try (Scheduling scheduling = Scheduling.of(Map.of("storm.scheduler", PinningScheduler.class.getName()))) {
            return scheduling.plan(List.of(nodes), List.of(photos)).get("photos-1");
        }
    }

    @Test
    void thePinnedComponentIsSpreadOverTheMarkedSupervisorsAndTheRestGoesElsewhere() throws Exception {
        Plan plan = plan(
                Map.of(),
                node("plain", Map.of()),
                node("gpu1", Map.of("mark", "gpu")),
                node("gpu2", Map.of("mark", "gpu")));
        assertThat(plan.executors())
                .isEqualTo(Map.of(
                        RESIZE_1,
                        new Slot("gpu1", 6700),
                        RESIZE_2,
                        new Slot("gpu2", 6700),
                        SPOUT,
                        new Slot("plain", 6700)));
    }

    @Test
    void whenTheMarkedSupervisorsAreLostItWaitsAndSaysSo() throws Exception {
        Slot plain = new Slot("plain", 6700);
        Slot lost = new Slot("gpu1", 6700);
        Plan plan = plan(Map.of(RESIZE_1, lost, RESIZE_2, lost, SPOUT, plain), node("plain", Map.of("mark", "ssd")));
        assertThat(plan.executors()).isEqualTo(Map.of(SPOUT, plain));
        assertThat(plan.status()).isEqualTo("resize waits for a slot on a supervisor marked gpu");
    }
}
