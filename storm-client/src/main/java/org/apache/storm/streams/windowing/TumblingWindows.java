package org.apache.storm.streams.windowing;

import org.apache.storm.topology.base.BaseWindowedBolt.Count;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;

/** Windows that have each value in exactly one. */
public class TumblingWindows<L> extends BaseWindow<L, L> {
    private static final long serialVersionUID = 1L;

    private final L windowLength;

    private TumblingWindows(L windowLength) {
        this.windowLength = windowLength;
    }

    /** Windows of so many values. */
    public static TumblingWindows<Count> of(Count count) {
        return new TumblingWindows<>(count);
    }

    /** Windows of a span of time. */
    public static TumblingWindows<Duration> of(Duration duration) {
        return new TumblingWindows<>(duration);
    }

    @Override
    public L getWindowLength() {
        return windowLength;
    }

    @Override
    public L getSlidingInterval() {
        return windowLength;
    }

    /** Uses event time, from a field of the spout's tuples that holds milliseconds as a {@code Long}. */
    public TumblingWindows<L> withTimestampField(String timestampField) {
        this.timestampField = timestampField;
        return this;
    }

    /** Has the windowed bolt emit late tuples on this stream. */
    public TumblingWindows<L> withLateTupleStream(String lateTupleStream) {
        this.lateTupleStream = lateTupleStream;
        return this;
    }

    /** Lets a tuple's time be this far behind the latest without being late. */
    public TumblingWindows<L> withLag(Duration lag) {
        this.lag = lag;
        return this;
    }
}
