package io.gale.streams.run;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;

/** What the steps of one task need of it: a way out, and its state. */
final class Surroundings {
    private final OutputCollector collector;
    private final List<String> timeFields;
    private final @Nullable Object[] times;

    /** The input being worked on; null while that is a whole window, to which the collector anchors by itself. */
    @Nullable
    Tuple anchor;

    private @Nullable KeyValueState<Object, Object> state;

    Surroundings(OutputCollector collector, List<String> timeFields) {
        this.collector = collector;
        this.timeFields = timeFields;
        times = new Object[timeFields.size()];
    }

    /** Gives what is emitted from now on the event times of a tuple. */
    void takeTimesFrom(Tuple input) {
        for (int i = 0; i < times.length; i++) {
            String field = timeFields.get(i);
            times[i] = input.contains(field) ? input.getValueByField(field) : null;
        }
    }

    /** Gives what is emitted from now on this event time. */
    void setTimes(@Nullable Long time) {
        Arrays.fill(times, time);
    }

    void emit(String stream, Values values) {
        Collections.addAll(values, times);
        if (anchor == null) {
            collector.emit(stream, values);
        } else {
            collector.emit(stream, anchor, values);
        }
    }

    void setState(KeyValueState<Object, Object> state) {
        this.state = state;
    }

    KeyValueState<Object, Object> state() {
        return Objects.requireNonNull(state, "The bolt has no state yet");
    }
}
