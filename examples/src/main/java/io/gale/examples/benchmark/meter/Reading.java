package io.gale.examples.benchmark.meter;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sum of a topology's meters at one time, or what they gained between two times. */
public final class Reading {
    private final long[] cells;
    private final long nanos;

    private Reading(long[] cells, long nanos) {
        this.cells = cells;
        this.nanos = nanos;
    }

    @SuppressWarnings("EnumOrdinal") // The files live for one run of one jar.
    public long get(Count count) {
        return cells[count.ordinal()];
    }

    public Reading since(Reading earlier) {
        long[] gained = new long[cells.length];
        Arrays.setAll(gained, i -> cells[i] - earlier.cells[i]);
        return new Reading(gained, nanos - earlier.nanos);
    }

    public double perSecond(Count count) {
        return get(count) * 1e9 / nanos;
    }

    /** The latency that this fraction of the recorded ones did not exceed. */
    public double latencyMillis(double fraction) {
        double rank = fraction
                * Arrays.stream(cells, Meter.FIRST_BUCKET, cells.length).sum();
        int bucket = 0;
        for (long below = cells[Meter.FIRST_BUCKET]; below < rank; ) {
            bucket++;
            below += cells[Meter.FIRST_BUCKET + bucket];
        }
        return Buckets.middle(bucket) / 1e6;
    }

    /** Reads the meters in a folder. */
    public static final class Reader {
        private final Path folder;
        private final Map<Path, Cells> meters = new HashMap<>();

        public Reader(Path folder) {
            this.folder = folder;
        }

        public Reading read() {
            long[] sums = new long[Meter.CELLS];
            for (Path file : files()) {
                Cells meter = meters.computeIfAbsent(file, unused -> new Cells(file, Meter.CELLS));
                Arrays.setAll(sums, i -> sums[i] + meter.get(i));
            }
            return new Reading(sums, System.nanoTime());
        }

        /** The processes that have opened a meter and still run. */
        public List<ProcessHandle> workers() {
            return files().stream()
                    .map(file -> Long.parseLong(file.toFile().getName().split("\\.", 2)[0]))
                    .distinct()
                    .flatMap(pid -> ProcessHandle.of(pid).stream())
                    .filter(process -> process.info().command().isPresent()) // A zombie has none.
                    .toList();
        }

        private List<Path> files() {
            try (Stream<Path> files = Files.list(folder)) {
                return files.filter(file -> file.toString().endsWith(".meter")).toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
