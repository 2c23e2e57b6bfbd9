package io.gale.stats;

import io.gale.engine.stats.ExecutorStatistics;
import io.gale.engine.stats.Stuck;
import io.gale.generated.TallyRecord;
import io.gale.generated.WorkerRecord;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A worker's side of statistics: turns the engine's cumulative figures into reports for {@link ClusterStatistics}. The
 * windows are kept here, so they outlive any Nimbus. Thread-safe.
 */
public final class WorkerStatistics {
    /** How often a worker reports while nothing happens in it. */
    static final Duration IDLE_INTERVAL = Duration.ofSeconds(4);

    /** Reports travel with a supervisor's heartbeat, and one too large for a frame would silence that. */
    private static final int MAX_REPORT_BYTES = 8 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(WorkerStatistics.class);

    private final long id = ThreadLocalRandom.current().nextLong();
    private final BiConsumer<String, String> errors;
    private final LongSupplier nanoTime;
    private final DoubleSupplier cpuShare;
    private final Map<Integer, Tally> retiredByFirstTask = new HashMap<>();
    private Map<Long, History> byInstance = Map.of();
    private long sequence;
    private long reportedAt;
    private boolean reportedIdle;
    private boolean warned;

    /**
     * Starts with no history.
     *
     * @param errors is given a component and a text when one of its executors gets stuck
     */
    public WorkerStatistics(BiConsumer<String, String> errors) {
        this(errors, System::nanoTime, new CpuShare());
    }

    WorkerStatistics(BiConsumer<String, String> errors, LongSupplier nanoTime, DoubleSupplier cpuShare) {
        this.errors = errors;
        this.nanoTime = nanoTime;
        this.cpuShare = cpuShare;
    }

    /**
     * Takes the engine's figures, about once a second. An executor that is no longer among them counts with what it
     * had last.
     *
     * @return a report, unless the last one is recent and still true
     */
    public synchronized Optional<ByteBuffer> sample(List<ExecutorStatistics> executors) {
        boolean sameExecutors = advance(executors);
        boolean idle = byInstance.values().stream().allMatch(History::isIdle);
        long now = nanoTime.getAsLong();
        if (idle && reportedIdle && sameExecutors && now - reportedAt < IDLE_INTERVAL.toNanos()) {
            return Optional.empty();
        }
        reportedAt = now;
        reportedIdle = idle;
        return report(false);
    }

    /** Takes the engine's figures once it has stopped, and returns this worker's last report. */
    public synchronized Optional<ByteBuffer> finish(List<ExecutorStatistics> executors) {
        advance(executors);
        advance(List.of());
        return report(true);
    }

    /** Returns whether the executors are the same as before. */
    private boolean advance(List<ExecutorStatistics> executors) {
        Map<Long, History> before = byInstance;
        byInstance = new HashMap<>();
        for (ExecutorStatistics executor : executors) {
            History known = before.get(executor.instance());
            History history = known == null ? new History(executor) : known;
            history.advance(executor);
            history.newlyStuck().ifPresent(stuck -> errors.accept(executor.component(), asError(stuck)));
            byInstance.put(executor.instance(), history);
        }
        before.forEach((instance, history) -> {
            if (!byInstance.containsKey(instance)) {
                retiredByFirstTask.merge(history.firstTask(), history.total(), Tally::plus);
            }
        });
        return before.keySet().equals(byInstance.keySet());
    }

    private Optional<ByteBuffer> report(boolean last) {
        Map<Integer, TallyRecord> retired = new HashMap<>();
        retiredByFirstTask.forEach((task, tally) -> retired.put(task, tally.toRecord()));
        WorkerRecord record = new WorkerRecord(
                byInstance.values().stream().map(History::toRecord).toList(),
                retired,
                ProcessHandle.current().pid(),
                cpuShare.getAsDouble());
        byte[] report = Report.write(id, ++sequence, last, record);
        if (report.length <= MAX_REPORT_BYTES) {
            return Optional.of(ByteBuffer.wrap(report));
        }
        if (!warned) {
            LOG.warn("This worker has too many executors and streams to report their statistics. Add workers.");
            warned = true;
        }
        return Optional.empty();
    }

    private static String asError(Stuck stuck) {
        long seconds = Duration.ofNanos(stuck.forNanos()).toSeconds();
        return "Task " + stuck.task() + " is stuck: one call of its code has run for " + seconds + " s"
                + stuck.stack().stream().map(frame -> "\n\tat " + frame).collect(Collectors.joining());
    }
}
