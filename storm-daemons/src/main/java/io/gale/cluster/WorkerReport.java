package io.gale.cluster;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a worker sends about once a second, and at once when it has news.
 *
 * @param status null if its engine is not running
 * @param statistics its executors' counts. Only Nimbus looks inside
 * @param metrics the values of its tasks' own metrics, if it has read them anew. Only Nimbus looks inside
 */
public record WorkerReport(
        String topologyId,
        int port,
        @Nullable WorkerStatus status,
        @Nullable ByteBuffer statistics,
        List<ErrorReport> errors,
        @Nullable ByteBuffer metrics) {

    private static final int MAX_ERRORS = 30;

    /** A report without metrics. */
    public WorkerReport(
            String topologyId,
            int port,
            @Nullable WorkerStatus status,
            @Nullable ByteBuffer statistics,
            List<ErrorReport> errors) {
        this(topologyId, port, status, statistics, errors, null);
    }

    /** Returns one report that says as much as this and a later one, for when reports wait to be sent. */
    public WorkerReport followedBy(WorkerReport later) {
        List<ErrorReport> all =
                Stream.concat(errors.stream(), later.errors.stream()).toList();
        return new WorkerReport(
                topologyId,
                port,
                later.status,
                later.statistics == null ? statistics : later.statistics,
                List.copyOf(all.subList(Math.max(0, all.size() - MAX_ERRORS), all.size())),
                later.metrics == null ? metrics : later.metrics);
    }
}
