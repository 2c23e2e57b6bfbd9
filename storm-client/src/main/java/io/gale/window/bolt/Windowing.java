package io.gale.window.bolt;

import io.gale.task.TaskTimer;
import io.gale.window.WindowListener;
import io.gale.window.Windows;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.windowing.TimestampExtractor;

/**
 * Drives one task's {@link Windows} by its input and its timer. The listener is called on the task's thread.
 *
 * @param <T> what the windows hold for each tuple
 */
public sealed interface Windowing<T> permits ByProcessingTime, ByEventTime {
    /** Windows as the settings ask for them. The collector is used for late tuples alone. */
    static <T> Windowing<T> of(
            WindowSettings settings, TopologyContext context, OutputCollector collector, WindowListener<T> listener) {
        TimestampExtractor extractor = settings.extractor();
        return extractor == null
                ? new ByProcessingTime<>(settings, listener)
                : new ByEventTime<>(settings, extractor, context, collector, listener);
    }

    /** Sets the timers going. Called once, after any {@link Windows#restore}. */
    void start(TaskTimer timer);

    /** Lets the time of a restored tuple count towards the watermark, as it did when that was added. */
    default void recall(Tuple restored, long time) {}

    /**
     * Adds an element for a tuple of data. A late tuple is sent to the late stream, if there is one, and acked.
     *
     * @return false if the tuple was late
     */
    boolean add(Tuple input, T element);

    /** The windows, to look at, snapshot and restore. */
    Windows<T> windows();
}
