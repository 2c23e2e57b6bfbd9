package io.gale.stats;

import java.time.Duration;
import java.util.function.DoubleSupplier;

/** The part of the machine's CPU that this process has used in the last few seconds. For one thread. */
final class CpuShare implements DoubleSupplier {
    private static final long STEP_NANOS = Duration.ofSeconds(4).toNanos();

    private Mark older = Mark.now();
    private Mark newer = older;

    private record Mark(long wallNanos, long cpuNanos) {
        static Mark now() {
            Duration used = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
            return new Mark(System.nanoTime(), used.toNanos());
        }
    }

    @Override
    public double getAsDouble() {
        Mark now = Mark.now();
        if (now.wallNanos - newer.wallNanos >= STEP_NANOS) {
            older = newer;
            newer = now;
        }
        long available = Math.max(1, now.wallNanos - older.wallNanos)
                * Runtime.getRuntime().availableProcessors();
        return Math.min(1, (double) (now.cpuNanos - older.cpuNanos) / available);
    }
}
