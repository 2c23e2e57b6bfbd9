package io.gale.examples.benchmark;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The settings that Storm may be given. Gale always runs on {@link #DEFAULTS}. */
enum Tuning {
    DEFAULTS,
    /** Less sampling, no load-aware shuffling, and the parallel collector. Those below add to this one. */
    LEAN,
    /** Spouts with nothing to emit wait microseconds instead of a millisecond. */
    EAGER,
    BATCH_100,
    BATCH_1000;

    Map<String, Object> settings() {
        return switch (this) {
            case DEFAULTS -> Map.of();
            case LEAN -> lean(Map.of());
            case EAGER -> lean(Map.of("topology.spout.wait.progressive.level2.count", 1000));
            case BATCH_100 -> batches(100);
            case BATCH_1000 -> batches(1000);
        };
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static Map<String, Object> batches(int size) {
        return lean(Map.of("topology.producer.batch.size", size, "topology.transfer.batch.size", size / 10));
    }

    private static Map<String, Object> lean(Map<String, Object> more) {
        Map<String, Object> settings = new HashMap<>(more);
        settings.put("topology.stats.sample.rate", 0.001);
        settings.put("topology.disable.loadaware.messaging", true);
        settings.put("topology.worker.gc.childopts", "-XX:+UseParallelGC");
        return settings;
    }
}
