package io.gale.engine.grouping;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.engine.flow.Destination;
import io.gale.engine.flow.ExecutorLoad;
import io.gale.engine.flow.Frame;
import io.gale.engine.flow.Inbox;
import io.gale.engine.flow.LocalDestination;
import io.gale.engine.flow.Routes;
import io.gale.engine.flow.Signal;
import io.gale.engine.flow.Window;
import io.gale.topology.TaskRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Tasks 1 and 2 are in the sender's worker, 3 is on its host, and 4 is elsewhere. */
class ShuffleGrouperTest {
    private static final float HELD = Float.POSITIVE_INFINITY;

    private final Routes routes = new Routes(
            4,
            Map.of(
                    executor(1),
                    Routes.SAME_WORKER,
                    executor(2),
                    Routes.SAME_WORKER,
                    executor(3),
                    Routes.SAME_HOST,
                    executor(4),
                    Routes.ELSEWHERE));
    private Loads loads = new Loads(0, routes, Map.of());
    private Grouper grouper = new ShuffleGrouper(new TaskRange(1, 4), () -> loads, true, false);

    private static Destination executor(int task) {
        return new LocalDestination(new TaskRange(task, task), new Window(1, 1, 1), new Inbox(new Signal()));
    }

    /** Takes each task's busy share and demand, in turn, and returns where the next twelve tuples go. */
    private List<Integer> dealUnder(float... figures) {
        Map<TaskRange, ExecutorLoad> executors = new HashMap<>();
        for (int task = 1; 2 * task <= figures.length; task++) {
            executors.put(new TaskRange(task, task), new ExecutorLoad(figures[2 * task - 2], figures[2 * task - 1]));
        }
        loads = new Loads(loads.version() + 1, routes, executors);
        Targets targets = new Targets();
        for (int i = 0; i < 12; i++) {
            grouper.choose(9, new Object[0], List.of(), targets);
        }
        return targets.toList();
    }

    @Test
    void itWidensToTheHostAndThenTheClusterAndNarrowsAgain() {
        assertThat(dealUnder(0.5f, 10, 0.5f, 10)).containsOnly(1, 2);
        assertThat(dealUnder(1, 99, 1, 99)).containsOnly(1, 2, 3);
        assertThat(dealUnder(0.7f, 99, 0.7f, 99, 0.7f, 0)).containsOnly(1, 2, 3);
        assertThat(dealUnder(1, 99, 1, 99, 1, 0)).containsOnly(1, 2, 3, 4);
        assertThat(dealUnder(0.2f, 9, 0.2f, 9, 0.2f, 0, 0.2f, 0)).containsOnly(1, 2, 3);
        assertThat(dealUnder(0.2f, 9, 0.2f, 9, 0.2f, 0)).containsOnly(1, 2);
    }

    @Test
    void workersThatAreEquallyLoadedKeepTheirTuples() {
        assertThat(dealUnder(1, 100, 1, 100, 1, 90, 1, 110)).containsOnly(1, 2);
        assertThat(dealUnder(1, HELD, 1, HELD, 1, HELD, 1, HELD)).containsOnly(1, 2);
        assertThat(dealUnder(1, HELD, 1, HELD, 1, HELD, 0, 0)).containsOnly(1, 2, 4);
    }

    @Test
    void aTaskWhoseWindowIsClosedIsPassedOver() {
        routes.destination(1).window().take(new Frame(new byte[0], 1, 1));

        assertThat(dealUnder()).containsOnly(2);
    }

    @Test
    void whenEveryWindowIsClosedTheTasksStillTakeTurns() {
        routes.destination(1).window().take(new Frame(new byte[0], 1, 1));
        routes.destination(2).window().take(new Frame(new byte[0], 1, 1));

        assertThat(dealUnder()).containsExactlyInAnyOrder(1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2);
    }

    @Test
    void localOrShuffleStaysInTheWorkerHoweverBusy() {
        grouper = new ShuffleGrouper(new TaskRange(1, 4), () -> loads, true, true);

        assertThat(dealUnder(1, HELD, 1, HELD)).containsOnly(1, 2);
    }

    @Test
    void withoutLoadAwarenessEveryTaskGetsAnEqualShare() {
        grouper = new ShuffleGrouper(new TaskRange(1, 4), () -> loads, false, false);

        assertThat(dealUnder()).containsExactlyInAnyOrder(1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4);
    }
}
