package io.gale.stats;

import io.gale.engine.stats.ExecutorStatistics;
import io.gale.engine.stats.Input;
import io.gale.engine.stats.Kind;
import io.gale.engine.stats.Output;
import io.gale.engine.stats.Stuck;
import io.gale.engine.stats.Timing;
import io.gale.topology.TaskRange;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Histogram;
import org.apache.storm.generated.GlobalStreamId;

/** An executor whose time the test controls. It handles tuples at a steady rate, and acks each on a system stream. */
final class FakeExecutor {
    static final GlobalStreamId INPUT = new GlobalStreamId("spout", "default");
    private static final AtomicLong INSTANCES = new AtomicLong();

    final String component;
    final TaskRange tasks;
    long perSecond = 100;
    long nanosEach = 2_000_000;
    double busy;
    double heldBack;
    long tuples;

    private final long instance = INSTANCES.incrementAndGet();
    private final Histogram latencies = new Histogram(1);
    private long uptimeNanos;
    private long busyNanos;
    private long heldBackNanos;
    private long latencyNanos;
    private long stuckSince = -1;

    FakeExecutor(String component, int firstTask, int lastTask) {
        this.component = component;
        this.tasks = new TaskRange(firstTask, lastTask);
    }

    void stick(boolean stuck) {
        stuckSince = stuck ? uptimeNanos : -1;
    }

    void run(Duration time) {
        long handled = perSecond * time.toSeconds();
        tuples += handled;
        latencyNanos += handled * nanosEach;
        latencies.recordValueWithCount(nanosEach, handled);
        uptimeNanos += time.toNanos();
        busyNanos += (long) (busy * time.toNanos());
        heldBackNanos += (long) (heldBack * time.toNanos());
    }

    ExecutorStatistics read() {
        boolean spout = component.equals("spout");
        Timing timing = new Timing(tuples, latencyNanos);
        Output plain = new Output(tuples, tuples, 0, 0, Timing.NONE);
        Histogram none = new Histogram(1);
        return new ExecutorStatistics(
                tasks,
                component,
                spout ? Kind.SPOUT : Kind.BOLT,
                instance,
                uptimeNanos,
                spout
                        ? Map.of("default", new Output(tuples, 2 * tuples, tuples, 0, timing), "__ack_init", plain)
                        : Map.of("__ack_ack", plain),
                spout ? Map.of() : Map.of(INPUT, new Input(tuples, tuples, 0, timing, timing)),
                spout ? none : latencies.copy(),
                spout ? none : latencies.copy(),
                spout ? latencies.copy() : none,
                busyNanos,
                heldBackNanos,
                perSecond == 0 ? 0 : 7,
                1000,
                0,
                stuckSince < 0
                        ? Optional.empty()
                        : Optional.of(new Stuck(
                                tasks.first(),
                                uptimeNanos - stuckSince,
                                List.of(new StackTraceElement("Sink", "execute", "Sink.java", 12)))));
    }
}
