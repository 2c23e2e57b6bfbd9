package io.gale.supervisor;

import static java.util.stream.Collectors.toUnmodifiableSet;

import io.gale.cluster.LogRequest;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;

/** The requests for logs and threads that Nimbus waits for. Each stands in the orders until its client has done. */
final class LogRequests {
    /** Written by the supervisor's thread, and read by those that answer. */
    private volatile Set<String> open = Set.of();

    /** Takes the requests of the latest orders, and returns those that are new. */
    List<LogRequest> update(List<LogRequest> requests) {
        Set<String> known = open;
        open = requests.stream().map(LogRequest::id).collect(toUnmodifiableSet());
        return requests.stream()
                .filter(request -> !known.contains(request.id()))
                .toList();
    }

    /** Skips the work if its client has given up by its turn. Otherwise a backlog would make every later one too late. */
    void queue(LogRequest request, Executor thread, Runnable work) {
        thread.execute(() -> {
            if (open.contains(request.id())) {
                work.run();
            }
        });
    }
}
