package org.apache.storm.trident.windowing.config;

import java.io.Serializable;

/** The shape of a window, in tuples or in milliseconds. */
public interface WindowConfig extends Serializable {
    /** How much a window holds. */
    int getWindowLength();

    /** How far apart windows end. */
    int getSlidingLength();

    /** Throws an {@link IllegalArgumentException} if the slide is longer than the window. */
    void validate();

    /** The kinds of window. */
    enum Type {
        SLIDING_COUNT,
        TUMBLING_COUNT,
        SLIDING_DURATION,
        TUMBLING_DURATION
    }
}
