package io.gale.nimbus.plugins;

import io.gale.cluster.EventLoop;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** An event loop that, when it is closed, has a moment to finish what it was given. Its thread starts on first use. */
final class PluginThread implements AutoCloseable {
    private static final long FINISH_MILLIS = 2_000;

    private final EventLoop loop;
    private volatile boolean used;

    PluginThread(String name) {
        loop = new EventLoop(name);
    }

    void execute(Runnable task) {
        used = true;
        loop.execute(task);
    }

    void every(Duration pause, Runnable task) {
        loop.every(pause.toMillis(), task);
    }

    @Override
    public void close() {
        try (loop) {
            if (used) {
                CountDownLatch finished = new CountDownLatch(1);
                loop.execute(finished::countDown);
                finished.await(FINISH_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
