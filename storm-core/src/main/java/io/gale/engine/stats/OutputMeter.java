package io.gale.engine.stats;

/** Counts one output stream. The reporting thread reads the counts without a lock, and may be a moment behind. */
public final class OutputMeter {
    public final Latencies.Timer complete;

    /** Written under the outbox's lock, as are the other counts. */
    public long emitted;

    public long transferred;
    public long acked;
    public long failed;

    OutputMeter(Latencies complete) {
        this.complete = complete.newTimer();
    }

    Output read() {
        return new Output(emitted, transferred, acked, failed, complete.timing());
    }
}
