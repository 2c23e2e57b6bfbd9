package io.gale.ui.insight;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.generated.WorkerId;
import io.gale.generated.WorkerState;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.SupervisorSummary;
import org.junit.jupiter.api.Test;

class SuggestionTest {
    @Test
    void onlyAFreeSlotOnAnotherHostAddsCpu() {
        List<WorkerState> workers = List.of(new WorkerState(new WorkerId("t-1-1", "a", 6700), "a", Map.of(), 0, ""));

        assertThat(Suggestion.hasSpareHost(List.of(supervisor("a", 1), supervisor("b", 4)), workers))
                .isFalse();
        assertThat(Suggestion.hasSpareHost(List.of(supervisor("a", 1), supervisor("b", 3)), workers))
                .isTrue();
    }

    private static SupervisorSummary supervisor(String host, int usedOfFourSlots) {
        return new SupervisorSummary(host, 60, 4, usedOfFourSlots, host);
    }
}
