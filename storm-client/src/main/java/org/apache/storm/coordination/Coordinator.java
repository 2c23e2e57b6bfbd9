package org.apache.storm.coordination;

import static org.apache.storm.Constants.COORDINATED_STREAM_ID;

import io.gale.drpc.FailureReporter;
import io.gale.drpc.OpenRequests;
import io.gale.drpc.Wiring;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.storm.coordination.CoordinatedBolt.FinishedCallback;
import org.apache.storm.coordination.CoordinatedBolt.TimeoutCallback;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.ReportedFailedException;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes each batch of one {@link CoordinatedBolt} task from its first tuple to its end.
 *
 * <p>A failed batch runs its course like any other, except that the bolt sees no more of it and the reports say that
 * it failed. So every task knows when the last of its tuples has passed, and keeps nothing.
 *
 * <p>Any thread may call in. The monitor of {@code batches} guards them, and is never held while the bolt runs or a
 * tuple is emitted. Whichever thread completes a batch closes it.
 */
final class Coordinator {
    private final IRichBolt bolt;
    private final BatchShape shape;
    private final OutputCollector collector;
    private final FailureReporter callers;
    private final OpenRequests<Batch> batches;

    Coordinator(
            IRichBolt bolt,
            BatchShape shape,
            Map<String, Object> conf,
            TopologyContext context,
            OutputCollector collector) {
        this.bolt = bolt;
        this.shape = shape;
        this.collector = collector;
        this.callers = new FailureReporter(conf, context);
        this.batches = new OpenRequests<>(context, batch -> false, this::timeOut);
    }

    void receive(Tuple input) {
        if (TupleUtils.isTick(input)) {
            bolt.execute(input);
        } else if (input.getSourceStreamId().equals(COORDINATED_STREAM_ID)) {
            hold(input, Batch::addReport);
        } else if (!shape.isIdTuple(input)) {
            execute(input);
        } else if (shape.awaitsId()) {
            hold(input, Batch::addId);
        } else {
            collector.ack(input);
        }
    }

    void emitted(List<Object> values, List<Integer> tasks) {
        if (!shape.reportTo().isEmpty() && !values.isEmpty()) {
            synchronized (batches) {
                Batch batch = batches.find(values.get(0));
                if (batch != null) {
                    batch.countSent(tasks);
                }
            }
        }
    }

    void ack(Tuple input) {
        Batch complete = null;
        synchronized (batches) {
            Batch batch = batchOf(input);
            if (batch != null) {
                batch.inProgress--;
                complete = batch.startClosing() ? batch : null;
            }
        }
        if (complete == null) {
            collector.ack(input);
        } else {
            complete.held.add(input);
            close(complete);
        }
    }

    void fail(Tuple input, @Nullable String reason) {
        Batch batch;
        Gate told;
        boolean first;
        boolean complete;
        synchronized (batches) {
            batch = batchOf(input);
            if (batch == null) {
                collector.fail(input);
                return;
            }
            batch.inProgress--;
            first = batch.failure == null;
            told = batch.fail();
            complete = batch.startClosing();
        }
        if (first) {
            callers.report(input, reason, told::open);
        }
        told.then(() -> collector.fail(input));
        if (complete) {
            close(batch);
        }
    }

    void keepAlive(Tuple input) {
        batchOf(input);
    }

    void close() {
        batches.clear();
        callers.close();
    }

    private void execute(Tuple input) {
        boolean failed;
        synchronized (batches) {
            Batch batch = open(input);
            batch.addInput(input);
            failed = batch.failure != null;
        }
        if (failed) {
            fail(input, null);
        } else {
            bolt.execute(input);
        }
    }

    private void hold(Tuple input, BiConsumer<Batch, Tuple> add) {
        Batch batch;
        boolean complete;
        synchronized (batches) {
            batch = open(input);
            add.accept(batch, input);
            complete = batch.startClosing();
        }
        if (complete) {
            close(batch);
        }
    }

    private void close(Batch batch) {
        if (batch.failure == null && batch.finishesHere) {
            finish(batch);
        } else if (batch.hadInput) {
            discard(batch);
        }
        batches.remove(batch.id);
        release(batch);
    }

    private void release(Batch batch) {
        if (batch.failure == null) {
            report(batch);
            batch.held.forEach(collector::ack);
        } else {
            batch.failure.then(() -> {
                report(batch);
                batch.held.forEach(collector::fail);
            });
        }
    }

    private void finish(Batch batch) {
        try {
            if (bolt instanceof FinishedCallback callback) {
                callback.finishedId(batch.id);
            }
        } catch (FailedException e) {
            if (e instanceof ReportedFailedException) {
                collector.reportError(e);
            }
            callers.report(batch.held.get(0), e.getMessage(), batch.fail()::open);
            discard(batch);
        }
    }

    private void report(Batch batch) {
        for (int i = 0; batch.finishesHere && i < batch.sent.length; i++) {
            int task = shape.reportTo().get(i);
            if (batch.failure == null) {
                collector.emitDirect(
                        task, COORDINATED_STREAM_ID, batch.held.get(0), new Values(batch.id, batch.sent[i]));
            } else {
                collector.emitDirect(task, COORDINATED_STREAM_ID, new Values(batch.id, Wiring.FAILED));
            }
        }
    }

    private void timeOut(Batch batch) {
        if (!batch.closing) {
            if (batch.failure == null) {
                batch.fail().open();
            }
            discard(batch);
            release(batch);
        }
    }

    private void discard(Batch batch) {
        if (bolt instanceof TimeoutCallback callback) {
            callback.timeoutId(batch.id);
        }
    }

    private Batch open(Tuple input) {
        return batches.open(Wiring.idOf(input), id -> new Batch(id, shape));
    }

    private @Nullable Batch batchOf(Tuple input) {
        return TupleUtils.isTick(input) ? null : batches.find(Wiring.idOf(input));
    }
}
