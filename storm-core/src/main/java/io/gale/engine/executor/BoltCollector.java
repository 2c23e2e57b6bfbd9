package io.gale.engine.executor;

import io.gale.engine.outbox.Outbox;
import io.gale.engine.outbox.Router;
import io.gale.engine.stats.InputMeter;
import io.gale.engine.tuple.AckKind;
import io.gale.engine.tuple.EngineTuple;
import io.gale.engine.tuple.Origin;
import io.gale.engine.tuple.TrackedTuple;
import io.gale.task.Drainable;
import io.gale.task.Receipts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.apache.storm.hooks.info.EmitInfo;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.IOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** What one bolt task emits and acks through. Any thread may use it. */
final class BoltCollector implements IOutputCollector {
    private final BoltExecutor executor;
    private final Outbox outbox;
    private final Task<IBolt> task;
    /** For copies that user code has made of its inputs. */
    private final Map<Tuple, TrackedTuple> standIns = Collections.synchronizedMap(new WeakHashMap<>());

    private BoltCollector(BoltExecutor executor, Task<IBolt> task) {
        this.executor = executor;
        this.task = task;
        outbox = executor.outbox;
    }

    /** The collector that the bolt is given. It spares the commonest emits a list of anchors. */
    static OutputCollector of(BoltExecutor executor, Task<IBolt> task) {
        return new DrainableCollector(new BoltCollector(executor, task));
    }

    @Override
    public List<Integer> emit(String streamId, @Nullable Collection<Tuple> anchors, List<Object> tuple) {
        return send(streamId, Router.BY_GROUPING, null, tracked(anchors), tuple);
    }

    @Override
    public void emitDirect(int taskId, String streamId, @Nullable Collection<Tuple> anchors, List<Object> tuple) {
        send(streamId, taskId, null, tracked(anchors), tuple);
    }

    private List<Integer> send(String streamId, int directTask, @Nullable Tuple anchor, List<Object> tuple) {
        TrackedTuple parent = tracked(anchor);
        return parent == null || parent.trees() == 1
                ? send(streamId, directTask, parent, List.of(), tuple)
                : send(streamId, directTask, null, List.of(parent), tuple);
    }

    /** Emits as a child of {@code parent}, which is in one tree, or else of all {@code parents}. */
    private List<Integer> send(
            String streamId,
            int directTask,
            @Nullable TrackedTuple parent,
            List<TrackedTuple> parents,
            List<Object> tuple) {
        if (outbox.isClosed()) {
            executor.emittedTooLate(task.id());
            return List.of();
        }
        @Nullable Object[] values = EngineTuple.copyOf(tuple);
        List<Integer> targets;
        Router router = outbox.lock();
        try {
            Origin origin =
                    router.route(task.id(), streamId, directTask, values, tuple).origin(task.id());
            if (parent != null) {
                router.link(parent, router.send(origin, values, parent.root(0)));
            } else if (parents.isEmpty()) {
                router.send(origin, values);
            } else {
                router.send(origin, values, parents);
            }
            targets = router.targets();
        } finally {
            outbox.finishEmit();
        }
        if (Observers.watch(executor, task)) {
            Observers.emitted(executor, task, new EmitInfo(tuple, streamId, task.id(), targets));
        }
        return targets;
    }

    @Override
    public void ack(Tuple input) {
        if (!settle(input, AckKind.ACK)) {
            return;
        }
        long nanos = nanosSinceExecute(input);
        if (nanos >= 0) {
            executor.processed(executor.meterOf(((EngineTuple) input).origin()), nanos);
        }
        if (Observers.watch(executor, task)) {
            Observers.boltAcked(executor, task, input, nanos);
        }
    }

    @Override
    public void fail(Tuple input) {
        if (settle(input, AckKind.FAIL)) {
            Observers.boltFailed(executor, task, input, nanosSinceExecute(input));
        }
    }

    /** Returns false if the tuple was settled before. A second ack would reopen its edges, so it is ignored. */
    private boolean settle(Tuple input, AckKind verdict) {
        InputMeter meter = input instanceof EngineTuple own ? executor.meterOf(own.origin()) : null;
        TrackedTuple tracked = tracked(input);
        if (tracked != null) {
            return !outbox.isClosed() && executor.settle(tracked, verdict, meter);
        }
        if (meter != null) {
            executor.countUntracked(verdict, meter);
        }
        return true;
    }

    @Override
    public void resetTimeout(Tuple input) {
        TrackedTuple tracked = tracked(input);
        if (tracked != null && !outbox.isClosed()) {
            executor.renew(tracked);
        }
    }

    @Override
    public void flush() {
        outbox.flush();
    }

    @Override
    public void reportError(Throwable error) {
        executor.faults.reportForUser(task.id(), error);
    }

    private static long nanosSinceExecute(Tuple input) {
        return input instanceof EngineTuple own ? own.nanosSinceStamp() : Observers.UNTIMED;
    }

    private List<TrackedTuple> tracked(@Nullable Collection<Tuple> anchors) {
        if (anchors == null) {
            return List.of();
        }
        List<TrackedTuple> found = new ArrayList<>();
        for (Tuple anchor : anchors) {
            TrackedTuple tracked = tracked(anchor);
            if (tracked != null) {
                found.add(tracked);
            }
        }
        return found;
    }

    private @Nullable TrackedTuple tracked(@Nullable Tuple tuple) {
        if (tuple instanceof TrackedTuple tracked) {
            return tracked;
        }
        return tuple == null || tuple instanceof EngineTuple ? null : standIn(tuple);
    }

    private @Nullable TrackedTuple standIn(Tuple copy) {
        MessageId id = copy.getMessageId();
        if (id == null || id.getAnchors().isEmpty()) {
            return null;
        }
        long[] trees = id.getAnchorsToIds().entrySet().stream()
                .flatMapToLong(tree -> LongStream.of(tree.getKey(), tree.getValue()))
                .toArray();
        Origin any = executor.environment.wiring().origins().ticks();
        return standIns.computeIfAbsent(copy, unused -> TrackedTuple.inTrees(any, task.id(), new Object[0], trees));
    }

    private static final class DrainableCollector extends OutputCollector implements Drainable, Receipts {
        private final BoltCollector collector;

        DrainableCollector(BoltCollector collector) {
            super(collector);
            this.collector = collector;
        }

        @Override
        public List<Integer> emit(String streamId, @Nullable Tuple anchor, List<Object> tuple) {
            return collector.send(streamId, Router.BY_GROUPING, anchor, tuple);
        }

        @Override
        public List<Integer> emit(String streamId, List<Object> tuple) {
            return collector.send(streamId, Router.BY_GROUPING, null, List.of(), tuple);
        }

        @Override
        public void drainWhile(BooleanSupplier hasWork) {
            collector.executor.drainWhile(hasWork);
        }

        /** Hooks and the debug log are shown the values of what is acked. */
        @Override
        public Tuple receiptFor(Tuple input) {
            return input instanceof TrackedTuple tracked && !Observers.watch(collector.executor, collector.task)
                    ? collector.executor.handOver(tracked)
                    : input;
        }
    }
}
