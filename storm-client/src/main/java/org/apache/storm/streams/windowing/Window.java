package org.apache.storm.streams.windowing;

import java.io.Serializable;
import org.apache.storm.topology.base.BaseWindowedBolt.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a stream is cut into windows.
 *
 * @param <L> the length: a {@code Count} or a {@code Duration}
 * @param <I> the slide, likewise
 */
public interface Window<L, I> extends Serializable {
    /** How much a window holds. */
    L getWindowLength();

    /** How far apart windows end. */
    I getSlidingInterval();

    /** The spout's field that holds event time, as milliseconds in a {@code Long}; null for processing time. */
    @Nullable
    String getTimestampField();

    /** The stream on which the windowed bolt emits late tuples; null if it drops them. */
    @Nullable
    String getLateTupleStream();

    /** How far the watermark stays behind the timestamps; null for not at all. */
    @Nullable
    Duration getLag();
}
