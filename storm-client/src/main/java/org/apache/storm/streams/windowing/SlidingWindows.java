package org.apache.storm.streams.windowing;

import org.apache.storm.topology.base.BaseWindowedBolt.Count;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;

/** Windows that may overlap. */
public class SlidingWindows<L, I> extends BaseWindow<L, I> {
    private static final long serialVersionUID = 1L;

    private final L windowLength;
    private final I slidingInterval;

    private SlidingWindows(L windowLength, I slidingInterval) {
        this.windowLength = windowLength;
        this.slidingInterval = slidingInterval;
    }

    /** The last so many values, after every so many values. */
    public static SlidingWindows<Count, Count> of(Count windowLength, Count slidingInterval) {
        return new SlidingWindows<>(windowLength, slidingInterval);
    }

    /** The last so many values, at fixed times. */
    public static SlidingWindows<Count, Duration> of(Count windowLength, Duration slidingInterval) {
        return new SlidingWindows<>(windowLength, slidingInterval);
    }

    /** A span of time, after every so many values. */
    public static SlidingWindows<Duration, Count> of(Duration windowLength, Count slidingInterval) {
        return new SlidingWindows<>(windowLength, slidingInterval);
    }

    /** A span of time, at fixed times. */
    public static SlidingWindows<Duration, Duration> of(Duration windowLength, Duration slidingInterval) {
        return new SlidingWindows<>(windowLength, slidingInterval);
    }

    @Override
    public L getWindowLength() {
        return windowLength;
    }

    @Override
    public I getSlidingInterval() {
        return slidingInterval;
    }

    /** Uses event time, from a field of the spout's tuples that holds milliseconds as a {@code Long}. */
    public SlidingWindows<L, I> withTimestampField(String timestampField) {
        this.timestampField = timestampField;
        return this;
    }

    /** Has the windowed bolt emit late tuples on this stream. */
    public SlidingWindows<L, I> withLateTupleStream(String lateTupleStream) {
        this.lateTupleStream = lateTupleStream;
        return this;
    }

    /** Lets a tuple's time be this far behind the latest without being late. */
    public SlidingWindows<L, I> withLag(Duration lag) {
        this.lag = lag;
        return this;
    }
}
