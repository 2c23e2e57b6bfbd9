package io.gale.window.bolt;

import java.util.List;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;

/** The collector that a windowed bolt is given: an emit that names no anchors is anchored to the current window. */
public final class WindowCollector extends OutputCollector {
    private volatile List<Tuple> window = List.of();

    public WindowCollector(OutputCollector delegate) {
        super(delegate);
    }

    /** Makes these tuples the current window. */
    public void anchorTo(List<Tuple> tuples) {
        window = tuples;
    }

    @Override
    public List<Integer> emit(String streamId, List<Object> tuple) {
        return emit(streamId, window, tuple);
    }

    @Override
    public void emitDirect(int taskId, String streamId, List<Object> tuple) {
        emitDirect(taskId, streamId, window, tuple);
    }
}
