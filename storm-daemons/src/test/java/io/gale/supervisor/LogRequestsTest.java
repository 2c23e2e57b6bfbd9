package io.gale.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.cluster.LogRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LogRequestsTest {
    private final LogRequests requests = new LogRequests();
    private final List<Runnable> queued = new ArrayList<>();
    private final List<String> answered = new ArrayList<>();

    @Test
    void eachIsAnsweredOnceUnlessItIsWithdrawnBeforeItsTurn() {
        order("kept", "withdrawn");
        order("kept", "withdrawn", "later");
        order("kept", "later");

        queued.forEach(Runnable::run);

        assertThat(answered).containsExactly("kept", "later");
    }

    private void order(String... ids) {
        List<LogRequest> orders = Stream.of(ids)
                .map(id -> new LogRequest(id, "t-1-1", 6700, -1, 0, LogRequest.Kind.SEARCH, null, "text"))
                .toList();
        for (LogRequest request : requests.update(orders)) {
            requests.queue(request, queued::add, () -> answered.add(request.id()));
        }
    }
}
