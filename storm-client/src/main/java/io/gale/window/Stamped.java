package io.gale.window;

import java.util.Comparator;

/**
 * An element with its place in time.
 *
 * @param time in milliseconds; 0 in processing time if the length is a count
 * @param arrival how many elements were added before it
 */
public record Stamped<T>(T element, long time, long arrival) {
    static final Comparator<Stamped<?>> BY_ARRIVAL = Comparator.comparingLong(Stamped::arrival);
    static final Comparator<Stamped<?>> BY_TIME = (one, other) ->
            one.time != other.time ? Long.compare(one.time, other.time) : Long.compare(one.arrival, other.arrival);
}
