package org.apache.storm.trident.windowing.config;

/** The last so many tuples, at every so many. */
public final class SlidingCountWindow extends BaseWindowConfig {
    private static final long serialVersionUID = 1L;

    private SlidingCountWindow(int length, int slide) {
        super(length, slide);
    }

    /** Makes the shape. */
    public static SlidingCountWindow of(int windowCount, int slidingCount) {
        return new SlidingCountWindow(windowCount, slidingCount);
    }
}
