package io.gale.window;

/** How much a window holds, and how far apart windows end. */
public record WindowShape(Extent length, Extent slide) {
    /** Whether it is certain that no element is in two windows. */
    boolean isDisjoint() {
        return length.isCount() == slide.isCount() && slide.size() >= length.size();
    }

    /** Whether the slide is a longer time than the length, so that some elements are in no window. */
    boolean hasGapsInTime() {
        return length.isDuration() && slide.isDuration() && slide.size() > length.size();
    }
}
