package io.gale.engine.executor;

import java.util.concurrent.TimeUnit;
import org.apache.storm.hooks.info.BoltAckInfo;
import org.apache.storm.hooks.info.BoltExecuteInfo;
import org.apache.storm.hooks.info.BoltFailInfo;
import org.apache.storm.hooks.info.EmitInfo;
import org.apache.storm.hooks.info.SpoutAckInfo;
import org.apache.storm.hooks.info.SpoutFailInfo;
import org.apache.storm.tuple.Tuple;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells task hooks, and the log under {@code topology.debug}, what a task does. Never called under a lock. */
final class Observers {
    /** Stands for the latency of a tuple that is not a sample. */
    static final long UNTIMED = -1;

    private static final Logger LOG = LoggerFactory.getLogger("io.gale.tuples");

    private Observers() {}

    /** Whether anyone is looking. The hot path asks this first. */
    static boolean watch(Executor executor, Task<?> task) {
        return executor.settings().debug() || !task.hooks().isEmpty();
    }

    static void emitted(Executor executor, Task<?> task, EmitInfo emit) {
        if (executor.settings().debug()) {
            LOG.info(
                    "Emitting from {}:{} on stream {} to tasks {}: {}",
                    executor.component,
                    task.id(),
                    emit.stream,
                    emit.outTasks,
                    emit.values);
        }
        emit.applyOn(task.context());
    }

    static void received(Executor executor, Task<?> task, Tuple tuple) {
        debug(executor, task, "Executing", tuple);
    }

    static void executed(Task<?> task, Tuple tuple, long nanos) {
        new BoltExecuteInfo(tuple, task.id(), millis(nanos)).applyOn(task.context());
    }

    static void boltAcked(Executor executor, Task<?> task, Tuple tuple, long nanos) {
        debug(executor, task, "Acking", tuple);
        new BoltAckInfo(tuple, task.id(), millis(nanos)).applyOn(task.context());
    }

    static void boltFailed(Executor executor, Task<?> task, Tuple tuple, long nanos) {
        debug(executor, task, "Failing", tuple);
        new BoltFailInfo(tuple, task.id(), millis(nanos)).applyOn(task.context());
    }

    static void spoutAcked(Executor executor, Task<?> task, Object messageId, long nanos) {
        debug(executor, task, "Acked message", messageId);
        new SpoutAckInfo(messageId, task.id(), nanos < 0 ? null : millis(nanos)).applyOn(task.context());
    }

    static void spoutFailed(Executor executor, Task<?> task, Object messageId, long nanos) {
        debug(executor, task, "Failed message", messageId);
        new SpoutFailInfo(messageId, task.id(), nanos < 0 ? null : millis(nanos)).applyOn(task.context());
    }

    private static void debug(Executor executor, Task<?> task, String event, Object subject) {
        if (executor.settings().debug()) {
            LOG.info("{} in {}:{}: {}", event, executor.component, task.id(), subject);
        }
    }

    private static Long millis(long nanos) {
        return nanos < 0 ? UNTIMED : TimeUnit.NANOSECONDS.toMillis(nanos);
    }
}
