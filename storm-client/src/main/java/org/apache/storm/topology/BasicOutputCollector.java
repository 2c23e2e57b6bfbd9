package org.apache.storm.topology;

import java.util.List;
import org.apache.storm.task.IOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;

/** Emits for a basic bolt, anchoring everything to the tuple being executed. */
public class BasicOutputCollector implements IBasicOutputCollector {
    private final OutputCollector out;

    @SuppressWarnings("NullAway.Init") // set before each execute
    private Tuple input;

    public BasicOutputCollector(OutputCollector out) {
        this.out = out;
    }

    @Override
    public List<Integer> emit(String streamId, List<Object> tuple) {
        return out.emit(streamId, input, tuple);
    }

    /** Emits on the default stream. */
    public List<Integer> emit(List<Object> tuple) {
        return emit(Utils.DEFAULT_STREAM_ID, tuple);
    }

    /** Sets the tuple that later emits are anchored to. */
    public void setContext(Tuple input) {
        this.input = input;
    }

    @Override
    public void emitDirect(int taskId, String streamId, List<Object> tuple) {
        out.emitDirect(taskId, streamId, input, tuple);
    }

    /** Emits to one task on the default stream. */
    public void emitDirect(int taskId, List<Object> tuple) {
        emitDirect(taskId, Utils.DEFAULT_STREAM_ID, tuple);
    }

    @Override
    public void resetTimeout(Tuple tuple) {
        out.resetTimeout(tuple);
    }

    /** The collector underneath. */
    protected IOutputCollector getOutputter() {
        return out;
    }

    @Override
    public void reportError(Throwable error) {
        out.reportError(error);
    }
}
