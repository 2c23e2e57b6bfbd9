package org.apache.storm.trident.windowing.config;

import org.apache.storm.topology.base.BaseWindowedBolt;

/** The tuples of a stretch of time, each in one window. */
public final class TumblingDurationWindow extends BaseWindowConfig {
    private static final long serialVersionUID = 1L;

    private TumblingDurationWindow(int length) {
        super(length, length);
    }

    /** Makes the shape. */
    public static TumblingDurationWindow of(BaseWindowedBolt.Duration windowLength) {
        return new TumblingDurationWindow(windowLength.value);
    }
}
