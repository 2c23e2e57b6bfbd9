package io.gale.window.bolt;

import io.gale.task.TaskTimer;
import io.gale.window.ProcessingTimeWindows;
import io.gale.window.WindowListener;
import io.gale.window.Windows;
import org.apache.storm.tuple.Tuple;

/** Drives windows by the clock. */
final class ByProcessingTime<T> implements Windowing<T> {
    private final ProcessingTimeWindows<T> windows;

    ByProcessingTime(WindowSettings settings, WindowListener<T> listener) {
        windows = new ProcessingTimeWindows<>(settings.shape(), listener, ProcessingTimeWindows.steadyClock());
    }

    @Override
    public void start(TaskTimer timer) {
        if (windows.needsAdvancing()) {
            advance(timer);
        }
    }

    private void advance(TaskTimer timer) {
        timer.schedule(windows.advance(), () -> advance(timer));
    }

    @Override
    public boolean add(Tuple input, T element) {
        windows.add(element);
        return true;
    }

    @Override
    public Windows<T> windows() {
        return windows;
    }
}
