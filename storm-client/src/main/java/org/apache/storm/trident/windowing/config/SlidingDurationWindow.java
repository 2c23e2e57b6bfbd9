package org.apache.storm.trident.windowing.config;

import org.apache.storm.topology.base.BaseWindowedBolt;

/** The tuples of the last stretch of time, at every multiple of the slide. */
public final class SlidingDurationWindow extends BaseWindowConfig {
    private static final long serialVersionUID = 1L;

    private SlidingDurationWindow(int length, int slide) {
        super(length, slide);
    }

    /** Makes the shape. */
    public static SlidingDurationWindow of(
            BaseWindowedBolt.Duration windowDuration, BaseWindowedBolt.Duration slidingDuration) {
        return new SlidingDurationWindow(windowDuration.value, slidingDuration.value);
    }
}
