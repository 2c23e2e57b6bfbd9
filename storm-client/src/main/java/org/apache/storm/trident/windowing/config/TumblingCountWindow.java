package org.apache.storm.trident.windowing.config;

/** So many tuples, each in one window. */
public final class TumblingCountWindow extends BaseWindowConfig {
    private static final long serialVersionUID = 1L;

    private TumblingCountWindow(int length) {
        super(length, length);
    }

    /** Makes the shape. */
    public static TumblingCountWindow of(int windowLength) {
        return new TumblingCountWindow(windowLength);
    }
}
