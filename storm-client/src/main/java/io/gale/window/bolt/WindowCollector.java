package io.gale.window.bolt;

import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** The collector that a windowed bolt is given: an emit that names no anchors is anchored to the current window. */
public final class WindowCollector extends OutputCollector {
    private record Current(List<Tuple> window, int size, Supplier<List<Tuple>> standIn) {}

    private volatile Current current = new Current(List.of(), 0, List::of);

    public WindowCollector(OutputCollector delegate) {
        super(delegate);
    }

    /** Makes these tuples the current window. */
    public void anchorTo(List<Tuple> window) {
        anchorTo(window, () -> window);
    }

    /** Makes these tuples the current window, and asks at each emit for the anchors that stand for all of them. */
    void anchorTo(List<Tuple> window, Supplier<List<Tuple>> standIn) {
        current = new Current(window, window.size(), standIn);
    }

    @Override
    public List<Integer> emit(String streamId, List<Object> tuple) {
        return super.emit(streamId, current.standIn().get(), tuple);
    }

    @Override
    public List<Integer> emit(String streamId, @Nullable Collection<Tuple> anchors, List<Object> tuple) {
        return super.emit(streamId, cheapest(anchors), tuple);
    }

    @Override
    public void emitDirect(int taskId, String streamId, List<Object> tuple) {
        super.emitDirect(taskId, streamId, current.standIn().get(), tuple);
    }

    @Override
    public void emitDirect(int taskId, String streamId, @Nullable Collection<Tuple> anchors, List<Object> tuple) {
        super.emitDirect(taskId, streamId, cheapest(anchors), tuple);
    }

    /** Many bolts name their whole window as the anchors, which is the same as to name none. */
    @SuppressWarnings({"ReferenceEquality", "UndefinedEquals"}) // Comparing contents would cost what this saves.
    private @Nullable Collection<Tuple> cheapest(@Nullable Collection<Tuple> anchors) {
        Current now = current;
        return anchors == now.window() && now.window().size() == now.size()
                ? now.standIn().get()
                : anchors;
    }
}
