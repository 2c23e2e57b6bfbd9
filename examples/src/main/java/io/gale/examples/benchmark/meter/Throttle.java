package io.gale.examples.benchmark.meter;

import java.util.Map;

/** Tells a topology's sources how fast to emit: so many tuples a second in all, or one of the constants. */
public final class Throttle {
    /** Emit nothing. A new throttle is closed. */
    public static final long CLOSED = 0;
    /** Emit as fast as the engine asks. */
    public static final long FULL = -1;
    /** Emit only filler, which nothing counts. It pushes the counted tuples out of batches and windows. */
    public static final long FILLER = -2;

    private final Cells cells;

    public Throttle(Map<String, Object> conf) {
        cells = new Cells(Meter.folder(conf).resolve("throttle"), 1);
    }

    public long get() {
        return cells.get(0);
    }

    public void set(long rate) {
        cells.set(0, rate);
    }
}
