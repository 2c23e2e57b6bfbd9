package io.gale.engine.stats;

/** Counts one input stream. The reporting thread reads the counts without a lock, and may be a moment behind. */
public final class InputMeter {
    public final Latencies.Timer execute;
    public final Latencies.Timer process;

    /** Written by the executor's thread. */
    public long executed;
    /** Written by the executor's thread, which needs no lock to ack an untracked tuple. */
    public long ackedByOwner;
    /** Written under the outbox's lock. */
    public long acked;
    /** Written under the outbox's lock. */
    public long failed;

    InputMeter(Latencies execute, Latencies process) {
        this.execute = execute.newTimer();
        this.process = process.newTimer();
    }

    Input read() {
        return new Input(executed, acked + ackedByOwner, failed, execute.timing(), process.timing());
    }
}
