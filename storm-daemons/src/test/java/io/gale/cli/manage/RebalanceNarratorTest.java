package io.gale.cli.manage;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.cli.base.Output;
import io.gale.cli.base.Refusal;
import io.gale.generated.ExecutorMove;
import io.gale.generated.RebalancePhase;
import io.gale.generated.RebalanceProgress;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.apache.storm.generated.ExecutorInfo;
import org.junit.jupiter.api.Test;

class RebalanceNarratorTest {
    private final StringWriter printed = new StringWriter();
    private final RebalanceNarrator narrator =
            new RebalanceNarrator("orders", new Output(new PrintWriter(printed), new PrintWriter(printed)));

    @Test
    void saysEachThingOnceAndNamesWorkersThatTakeLong() {
        RebalanceProgress done = progress(RebalancePhase.DONE);
        done.set_pause_millis(120);

        for (int second = 0; second < 8; second++) {
            assertThat(narrator.tell(progress(RebalancePhase.STARTING_WORKERS, "b:6701"), ofSeconds(second)))
                    .isTrue();
        }
        assertThat(narrator.tell(progress(RebalancePhase.DRAINING, "a:6700"), ofSeconds(12)))
                .isTrue();
        assertThat(narrator.tell(done, ofSeconds(13))).isFalse();

        assertThat(printed.toString()).isEqualTo("""
                Workers to start: b:6701
                  COMPONENT  TASKS  FROM    TO
                  parse      3-4    a:6700  b:6701
                5 executors untouched.
                Note: Only 2 slots are free.
                Preparing workers.
                  After 5 s, still waiting for b:6701.
                Spouts paused, draining.
                Rebalanced orders. The spouts were paused for 120 ms.
                """);
    }

    @Test
    void speaksOfNoPauseIfThereWasNone() {
        RebalanceProgress done = progress(RebalancePhase.DONE);
        done.set_pause_millis(0);
        narrator.tell(done, ofSeconds(0));
        assertThat(printed.toString()).endsWith("Rebalanced orders.\n");
    }

    @Test
    void failsWithTheReasonWhenTheRebalanceIsCalledOff() {
        assertThatThrownBy(() -> narrator.tell(progress(RebalancePhase.CALLED_OFF), ofSeconds(0)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("Only 2 slots are free.");
    }

    private static RebalanceProgress progress(RebalancePhase phase, String... waitingFor) {
        ExecutorMove move = new ExecutorMove("parse", new ExecutorInfo(3, 4));
        move.set_from_worker("a:6700");
        move.set_to_worker("b:6701");
        return new RebalanceProgress(
                phase,
                List.of(move),
                5,
                List.of("b:6701"),
                List.of(),
                List.of("Only 2 slots are free."),
                List.of(waitingFor));
    }
}
