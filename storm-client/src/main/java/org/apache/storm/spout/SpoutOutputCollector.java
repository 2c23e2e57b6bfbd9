package org.apache.storm.spout;

import java.util.List;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Emits for a spout. Forms without a stream use the default stream; forms without a message id emit a tuple that is
 * never acked or failed. Each {@code emit} returns the tasks that the tuple goes to.
 */
public class SpoutOutputCollector implements ISpoutOutputCollector {
    private final ISpoutOutputCollector delegate;

    public SpoutOutputCollector(ISpoutOutputCollector delegate) {
        this.delegate = delegate;
    }

    @Override
    public List<Integer> emit(String streamId, List<Object> tuple, @Nullable Object messageId) {
        return delegate.emit(streamId, tuple, messageId);
    }

    /** Emits, tracked. */
    public List<Integer> emit(List<Object> tuple, @Nullable Object messageId) {
        return emit(Utils.DEFAULT_STREAM_ID, tuple, messageId);
    }

    /** Emits, untracked. */
    public List<Integer> emit(List<Object> tuple) {
        return emit(tuple, null);
    }

    /** Emits on a stream, untracked. */
    public List<Integer> emit(String streamId, List<Object> tuple) {
        return emit(streamId, tuple, null);
    }

    @Override
    public void emitDirect(int taskId, String streamId, List<Object> tuple, @Nullable Object messageId) {
        delegate.emitDirect(taskId, streamId, tuple, messageId);
    }

    /** Emits to one task, tracked. */
    public void emitDirect(int taskId, List<Object> tuple, @Nullable Object messageId) {
        emitDirect(taskId, Utils.DEFAULT_STREAM_ID, tuple, messageId);
    }

    /** Emits to one task on a stream, untracked. */
    public void emitDirect(int taskId, String streamId, List<Object> tuple) {
        emitDirect(taskId, streamId, tuple, null);
    }

    /** Emits to one task, untracked. */
    public void emitDirect(int taskId, List<Object> tuple) {
        emitDirect(taskId, tuple, null);
    }

    @Override
    public void flush() {
        delegate.flush();
    }

    @Override
    public void reportError(Throwable error) {
        delegate.reportError(error);
    }

    @Override
    public long getPendingCount() {
        return delegate.getPendingCount();
    }
}
