package io.gale.examples.benchmark.meter;

import java.nio.file.Path;
import java.util.Map;

/** One task's counts and latencies. They bypass the engine, so both engines are measured alike. */
@SuppressWarnings("EnumOrdinal") // The files live for one run of one jar.
public final class Meter {
    /** The topology setting that names the folder of the meters and the {@link Throttle}. */
    public static final String FOLDER = "benchmark.folder";

    static final int FIRST_BUCKET = Count.values().length;
    static final int CELLS = FIRST_BUCKET + Buckets.COUNT;

    private final Cells cells;

    /** Opens a task's meter. One thread at a time may use it. */
    public Meter(Map<String, Object> conf, int task) {
        cells = new Cells(folder(conf).resolve(ProcessHandle.current().pid() + "." + task + ".meter"), CELLS);
    }

    static Path folder(Map<String, Object> conf) {
        return Path.of(String.valueOf(conf.get(FOLDER)));
    }

    public void add(Count count, long amount) {
        cells.add(count.ordinal(), amount);
    }

    /** Records that the source's tuple of this number reached a sink, with a value of this digest. Ignores filler. */
    public void arrived(long number, long digest) {
        if (number > 0) {
            add(Count.ARRIVED, 1);
            add(Count.ARRIVED_CHECKSUM, number + digest);
        }
    }

    public void latency(long nanos) {
        cells.add(FIRST_BUCKET + Buckets.of(nanos), 1);
    }
}
