package io.gale.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.supervisor.SlotState.Action;
import io.gale.supervisor.SlotState.Event;
import io.gale.supervisor.SlotState.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SlotStateTest {
    private static final SlotState.Limits LIMITS = new SlotState.Limits(120_000, 30_000, 4_000);

    private SlotState state = SlotState.EMPTY;
    private long now;

    @Test
    void relaunchesAtOnceAfterOneFailureAndEverLaterAfterMore() {
        List<Long> rests = new ArrayList<>();
        on(Event.LOOK, "t");
        for (int i = 0; i < 9; i++) {
            on(Event.FETCHED, "t");
            long diedAt = now;
            for (Action action = on(Event.ENDED, "t"); action != Action.FETCH; action = on(Event.LOOK, "t")) {
                now += 250;
            }
            rests.add(now - diedAt);
        }
        assertThat(rests).containsExactly(0L, 250L, 500L, 1_000L, 2_000L, 4_000L, 8_000L, 10_000L, 10_000L);

        on(Event.FETCHED, "t");
        on(Event.HEARD, "t");
        now += SlotState.STEADY_MILLIS;
        on(Event.HEARD, "t");
        assertThat(on(Event.ENDED, "t")).isEqualTo(Action.FETCH);
    }

    @Test
    void killsAWorkerThatFallsSilentOrWillNotStop() {
        state = SlotState.adopted("t", now);
        now += 30_000;
        assertThat(on(Event.LOOK, "t")).isEqualTo(Action.NONE);
        now += 1;
        assertThat(on(Event.LOOK, "t")).isEqualTo(Action.KILL);

        state = SlotState.adopted("t", now);
        assertThat(on(Event.LOOK, "other")).isEqualTo(Action.STOP);
        now += 4_001;
        assertThat(on(Event.HEARD, "other")).isEqualTo(Action.KILL);
        assertThat(on(Event.ENDED, "other")).isEqualTo(Action.FETCH);
    }

    @Property(tries = 200, seed = "1")
    void neverHasTwoWorkersAndEndsWithTheWantedOne(@ForAll long seed) {
        Random random = new Random(seed);
        state = SlotState.EMPTY;
        String wanted = null;
        String running = null;
        boolean fetching = false;
        boolean toldToEnd = false;
        for (int turn = 0; turn < 300; turn++) {
            boolean calm = turn >= 250;
            now += random.nextInt(!calm && random.nextInt(20) == 0 ? 200_000 : 2_000);
            if (!calm && random.nextInt(10) == 0) {
                wanted = new String[] {null, "a", "b"}[random.nextInt(3)];
            }
            boolean mishap = !calm && random.nextInt(6) == 0;
            Event event = Event.LOOK;
            if (calm || random.nextBoolean()) {
                if (running != null) {
                    event = mishap || toldToEnd ? Event.ENDED : Event.HEARD;
                } else if (fetching && state.phase() == Phase.FETCHING) {
                    event = mishap ? Event.ENDED : Event.FETCHED;
                    fetching = false;
                }
            }
            if (event == Event.ENDED) {
                running = null;
                toldToEnd = false;
            }
            Action action = on(event, wanted);
            fetching |= action == Action.FETCH;
            if (action == Action.LAUNCH) {
                assertThat(running).as("the port is free at a launch").isNull();
                assertThat(state.topologyId())
                        .as("only what is wanted is launched")
                        .isEqualTo(wanted);
                running = wanted;
            } else if (action == Action.STOP || action == Action.KILL) {
                assertThat(running).as("there is a worker to end").isNotNull();
                toldToEnd = true;
            }
        }
        assertThat(running).isEqualTo(wanted);
    }

    private Action on(Event event, String wanted) {
        SlotState.Step step = state.next(event, wanted, now, LIMITS);
        state = step.state();
        return step.action();
    }
}
