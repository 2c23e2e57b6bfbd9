package org.apache.storm.topology;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import org.apache.storm.spout.ISpoutOutputCollector;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.task.IOutputCollector;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.tuple.Values;

/** Writes down what a spout or bolt does with its collector. */
final class RecordingCollector implements IOutputCollector, ISpoutOutputCollector {
    final List<String> events = new ArrayList<>();

    /** A tuple made as users' unit tests make them. */
    static Tuple tuple(Object value) {
        GeneralTopologyContext context =
                new GeneralTopologyContext(
                        null, new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashMap<>(), "") {
                    @Override
                    public Fields getComponentOutputFields(String component, String stream) {
                        return new Fields("value");
                    }
                };
        return new TupleImpl(context, new Values(value), "source", 1, "default");
    }

    @Override
    public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> values) {
        events.add("emit " + stream + " " + values + " anchors " + valuesOf(anchors));
        return List.of();
    }

    @Override
    public List<Integer> emit(String stream, List<Object> values, Object messageId) {
        events.add("emit " + stream + " " + values + " id " + messageId);
        return List.of();
    }

    @Override
    public void emitDirect(int task, String stream, Collection<Tuple> anchors, List<Object> values) {
        events.add("to " + task + " " + stream + " " + values + " anchors " + valuesOf(anchors));
    }

    @Override
    public void emitDirect(int task, String stream, List<Object> values, Object messageId) {
        events.add("to " + task + " " + stream + " " + values + " id " + messageId);
    }

    @Override
    public void ack(Tuple input) {
        events.add("ack " + input.getValues());
    }

    @Override
    public void fail(Tuple input) {
        events.add("fail " + input.getValues());
    }

    @Override
    public void resetTimeout(Tuple input) {
        events.add("reset " + input.getValues());
    }

    @Override
    public void reportError(Throwable error) {
        events.add("error " + error.getMessage());
    }

    @Override
    public void flush() {
        events.add("flush");
    }

    @Override
    public long getPendingCount() {
        return 0;
    }

    private static List<List<Object>> valuesOf(Collection<Tuple> anchors) {
        return anchors == null
                ? List.of()
                : anchors.stream().map(Tuple::getValues).toList();
    }
}
