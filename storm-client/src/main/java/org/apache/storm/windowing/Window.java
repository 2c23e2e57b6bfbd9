package org.apache.storm.windowing;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The contents of a window at one trigger, and how they differ from those at the trigger before. */
public interface Window<T> {
    /** Everything in the window, in the order of arrival. */
    List<T> get();

    /** Everything in the window, for windows that may be too large to hold in a list. */
    default Iterator<T> getIter() {
        return get().iterator();
    }

    /** What is in this window and was not in the one before. */
    List<T> getNew();

    /** What has left since the window before. */
    List<T> getExpired();

    /** The time of the trigger, in milliseconds: by the clock, or in event time. It is the window's last instant. */
    @Nullable
    Long getEndTimestamp();

    /** The end less the length, which is the last instant before the window; null if the length is a count. */
    @Nullable
    Long getStartTimestamp();
}
