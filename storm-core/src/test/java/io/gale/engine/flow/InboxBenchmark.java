package io.gale.engine.flow;

import io.gale.engine.tuple.EngineTuple;
import io.gale.topology.TaskRange;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What it costs to hand tuples to an executor that is awake: the window, the ring and the credit. */
@State(Scope.Thread)
public class InboxBenchmark {
    private static final int TUPLES = 256;

    @Param({"1", "256"})
    public int batchSize;

    private final EngineTuple[] tuples = new EngineTuple[TUPLES];
    private final Window window = new Window(Integer.MAX_VALUE, Long.MAX_VALUE, Integer.MAX_VALUE);
    private final Inbox inbox = new Inbox(new Signal());
    private final Destination destination = new LocalDestination(new TaskRange(1, 1), window, inbox);

    @Benchmark
    @OperationsPerInvocation(TUPLES)
    public long putAndPoll() {
        for (int sent = 0; sent < TUPLES; sent += batchSize) {
            Batch batch = new TupleBatch(tuples, batchSize, batchSize);
            window.take(batch);
            destination.put(batch);
        }
        for (Batch batch = inbox.poll(); batch != null; batch = inbox.poll()) {
            inbox.finish(batch);
        }
        return inbox.queued();
    }
}
