package org.apache.storm.windowing;

import java.util.List;
import java.util.Objects;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** A window made of given lists. Two are equal if their lists are, whatever their times. */
public class TupleWindowImpl implements TupleWindow {
    private final List<Tuple> tuples;
    private final List<Tuple> newTuples;
    private final List<Tuple> expiredTuples;
    private final @Nullable Long startTimestamp;
    private final @Nullable Long endTimestamp;

    /** A window with no times. */
    public TupleWindowImpl(List<Tuple> tuples, List<Tuple> newTuples, List<Tuple> expiredTuples) {
        this(tuples, newTuples, expiredTuples, null, null);
    }

    /** A window that covers the time after its start, up to and including its end. */
    public TupleWindowImpl(
            List<Tuple> tuples,
            List<Tuple> newTuples,
            List<Tuple> expiredTuples,
            @Nullable Long startTimestamp,
            @Nullable Long endTimestamp) {
        this.tuples = tuples;
        this.newTuples = newTuples;
        this.expiredTuples = expiredTuples;
        this.startTimestamp = startTimestamp;
        this.endTimestamp = endTimestamp;
    }

    @Override
    public List<Tuple> get() {
        return tuples;
    }

    @Override
    public List<Tuple> getNew() {
        return newTuples;
    }

    @Override
    public List<Tuple> getExpired() {
        return expiredTuples;
    }

    @Override
    public @Nullable Long getStartTimestamp() {
        return startTimestamp;
    }

    @Override
    public @Nullable Long getEndTimestamp() {
        return endTimestamp;
    }

    @Override
    public String toString() {
        return "TupleWindowImpl{tuples=" + tuples + ", newTuples=" + newTuples + ", expiredTuples=" + expiredTuples
                + "}";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TupleWindowImpl window
                && Objects.equals(tuples, window.tuples)
                && Objects.equals(newTuples, window.newTuples)
                && Objects.equals(expiredTuples, window.expiredTuples);
    }

    @Override
    public int hashCode() {
        return Objects.hash(tuples, newTuples, expiredTuples);
    }
}
