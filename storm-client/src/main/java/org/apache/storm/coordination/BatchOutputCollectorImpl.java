package org.apache.storm.coordination;

import java.util.List;
import org.apache.storm.task.OutputCollector;

/** Emits unanchored: the counts that {@link CoordinatedBolt} sends after the tuples are what reveals a lost one. */
final class BatchOutputCollectorImpl extends BatchOutputCollector {
    private final OutputCollector collector;

    BatchOutputCollectorImpl(OutputCollector collector) {
        this.collector = collector;
    }

    @Override
    public List<Integer> emit(String streamId, List<Object> tuple) {
        return collector.emit(streamId, tuple);
    }

    @Override
    public void emitDirect(int taskId, String streamId, List<Object> tuple) {
        collector.emitDirect(taskId, streamId, tuple);
    }

    @Override
    public void flush() {
        collector.flush();
    }

    @Override
    public void reportError(Throwable error) {
        collector.reportError(error);
    }
}
