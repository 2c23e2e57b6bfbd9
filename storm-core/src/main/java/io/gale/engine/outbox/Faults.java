package io.gale.engine.outbox;

/** Where an executor's errors go. Any thread may call, and neither call blocks. */
public interface Faults {
    /** Something went wrong that the worker can live with. */
    void report(int task, Throwable error);

    /** The worker cannot go on. */
    void fail(int task, Throwable error);
}
