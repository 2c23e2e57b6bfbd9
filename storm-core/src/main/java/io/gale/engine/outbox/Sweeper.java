package io.gale.engine.outbox;

import io.gale.engine.flow.Signal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A worker's guarantee that nothing waits for a batch to fill: it publishes what an executor left in its outbox
 * when user code went on to block. It looks every millisecond while any outbox needs it, and otherwise sleeps.
 */
public final class Sweeper implements AutoCloseable {
    private static final long ROUND_NANOS = 1_000_000;
    private static final int IDLE_ROUNDS = 8;

    private final List<Outbox> outboxes = new CopyOnWriteArrayList<>();
    private final Signal signal = new Signal();
    private final Thread thread = new Thread(this::run, "gale-sweeper");
    private volatile boolean closed;

    public Sweeper(Consumer<Throwable> onFailure) {
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((unused, error) -> onFailure.accept(error));
    }

    public void start() {
        thread.start();
    }

    public void add(Outbox outbox) {
        outboxes.add(outbox);
    }

    public void remove(Outbox outbox) {
        outboxes.remove(outbox);
    }

    /** An outbox has something to sweep. */
    void alert() {
        signal.wake();
    }

    private void run() {
        while (!closed) {
            signal.await(Signal.FOREVER);
            for (int idle = 0; idle < IDLE_ROUNDS && !closed; idle++) {
                LockSupport.parkNanos(ROUND_NANOS);
                for (Outbox outbox : outboxes) {
                    if (outbox.sweep()) {
                        idle = 0;
                    }
                }
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        signal.wake();
    }
}
