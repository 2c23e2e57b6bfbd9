package io.gale.window;

/** A window's length or slide: so many elements, or so many milliseconds. */
public record Extent(long size, boolean isCount) {
    public Extent {
        if (size <= 0) {
            throw new IllegalArgumentException("A window's length and slide must be positive, but one is " + size);
        }
    }

    public static Extent count(long elements) {
        return new Extent(elements, true);
    }

    public static Extent millis(long millis) {
        return new Extent(millis, false);
    }

    public boolean isDuration() {
        return !isCount;
    }
}
