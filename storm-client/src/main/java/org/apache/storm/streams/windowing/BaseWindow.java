package org.apache.storm.streams.windowing;

import java.util.Arrays;
import java.util.List;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;
import org.jspecify.annotations.Nullable;

/** What sliding and tumbling windows share. */
public abstract class BaseWindow<L, I> implements Window<L, I> {
    private static final long serialVersionUID = 1L;

    protected @Nullable String timestampField;
    protected @Nullable String lateTupleStream;
    protected @Nullable Duration lag;

    @Override
    public @Nullable String getTimestampField() {
        return timestampField;
    }

    @Override
    public @Nullable String getLateTupleStream() {
        return lateTupleStream;
    }

    @Override
    public @Nullable Duration getLag() {
        return lag;
    }

    /** Windows are equal if they cut a stream alike. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BaseWindow<?, ?> window && settings().equals(window.settings());
    }

    @Override
    public int hashCode() {
        return settings().hashCode();
    }

    private List<Object> settings() {
        return Arrays.asList(getWindowLength(), getSlidingInterval(), timestampField, lateTupleStream, lag);
    }
}
