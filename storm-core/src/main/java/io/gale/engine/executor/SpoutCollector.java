package io.gale.engine.executor;

import io.gale.engine.outbox.Outbox;
import io.gale.engine.outbox.Outlet;
import io.gale.engine.outbox.Router;
import io.gale.engine.tuple.AckKind;
import io.gale.engine.tuple.EngineTuple;
import io.gale.engine.tuple.Origin;
import io.gale.task.SpoutEmitInfo;
import io.gale.task.Wakeable;
import java.util.List;
import org.apache.storm.spout.ISpout;
import org.apache.storm.spout.ISpoutOutputCollector;
import org.apache.storm.spout.SpoutOutputCollector;
import org.jspecify.annotations.Nullable;

/** What one spout task emits through. Any thread may use it. */
final class SpoutCollector implements ISpoutOutputCollector {
    private final SpoutExecutor executor;
    private final Outbox outbox;
    private final Task<ISpout> task;
    private final boolean tracking;

    private SpoutCollector(SpoutExecutor executor, Task<ISpout> task) {
        this.executor = executor;
        this.task = task;
        outbox = executor.outbox;
        tracking = !executor.environment.wiring().roots().ackers().isEmpty();
    }

    /** The collector that the spout is given. */
    static SpoutOutputCollector of(SpoutExecutor executor, Task<ISpout> task) {
        return new WakeableCollector(new SpoutCollector(executor, task), executor);
    }

    @Override
    public List<Integer> emit(String streamId, List<Object> tuple, @Nullable Object messageId) {
        return send(streamId, Router.BY_GROUPING, tuple, messageId);
    }

    @Override
    public void emitDirect(int taskId, String streamId, List<Object> tuple, @Nullable Object messageId) {
        send(streamId, taskId, tuple, messageId);
    }

    private List<Integer> send(String streamId, int directTask, List<Object> tuple, @Nullable Object messageId) {
        if (outbox.isClosed()) {
            executor.emittedTooLate(task.id());
            return List.of();
        }
        @Nullable Object[] values = EngineTuple.copyOf(tuple);
        List<Integer> targets;
        Router router = outbox.lock();
        try {
            Outlet outlet = router.route(task.id(), streamId, directTask, values, tuple);
            Origin origin = outlet.origin(task.id());
            if (messageId != null && tracking) {
                long root = executor.plant(task.id(), messageId, outlet.meter());
                router.tellAcker(AckKind.INIT, root, router.send(origin, values, root));
            } else {
                router.send(origin, values);
                outlet.meter().acked += messageId == null ? 0 : 1;
            }
            executor.emitted();
            targets = router.targets();
        } finally {
            outbox.finishEmit();
        }
        if (Observers.watch(executor, task)) {
            Observers.emitted(executor, task, new SpoutEmitInfo(tuple, streamId, task.id(), targets, messageId));
        }
        if (messageId != null && !tracking) {
            executor.acked(task, messageId, 0); // With no ackers, Storm acks inside the emit.
        }
        return targets;
    }

    @Override
    public long getPendingCount() {
        return executor.trees();
    }

    @Override
    public void flush() {
        outbox.flush();
    }

    @Override
    public void reportError(Throwable error) {
        executor.faults.reportForUser(task.id(), error);
    }

    private static final class WakeableCollector extends SpoutOutputCollector implements Wakeable {
        private final SpoutExecutor executor;

        WakeableCollector(SpoutCollector delegate, SpoutExecutor executor) {
            super(delegate);
            this.executor = executor;
        }

        @Override
        public void wake() {
            executor.signal.wake();
        }

        @Override
        public void rest() {
            executor.taskRests();
        }

        @Override
        public int maxPending() {
            return executor.settings().maxPending();
        }
    }
}
