package org.apache.storm.trident.windowing.config;

/** A length and a slide. */
public abstract class BaseWindowConfig implements WindowConfig {
    private static final long serialVersionUID = 1L;

    protected final int windowLength;
    protected final int slideLength;

    protected BaseWindowConfig(int windowLength, int slideLength) {
        this.windowLength = windowLength;
        this.slideLength = slideLength;
    }

    @Override
    public int getWindowLength() {
        return windowLength;
    }

    @Override
    public int getSlidingLength() {
        return slideLength;
    }

    @Override
    public void validate() {
        if (slideLength > windowLength) {
            throw new IllegalArgumentException(
                    "A window's slide, " + slideLength + ", cannot be longer than its length, " + windowLength);
        }
    }
}
