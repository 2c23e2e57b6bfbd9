package io.gale.trident.run;

import io.gale.trident.progress.Journal;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.storm.spout.ISpoutOutputCollector;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a new topology off streams that a topology elsewhere is running, be it on Storm or on another Gale. Nimbus
 * knows nothing of those, so the master watches the progress for a while, and starts only if it stands still.
 */
final class Takeover {
    private static final Duration SHORTEST_WATCH = Duration.ofSeconds(2);

    private final Journal journal;
    private final List<String> streams;
    private final long watchNanos;
    private @Nullable String seen;
    private long seenAtNanos;
    private boolean allowed;

    Takeover(Journal journal, List<String> streams, Duration interval) {
        this.journal = journal;
        this.streams = streams;
        watchNanos = Math.max(SHORTEST_WATCH.toNanos(), 4 * interval.toNanos());
    }

    /** Whether the streams are free. Each time that they are seen to be in use, that is reported. */
    boolean isAllowed(long nowNanos, ISpoutOutputCollector errors) throws IOException {
        if (allowed || (seen != null && nowNanos - seenAtNanos < watchNanos)) {
            return allowed;
        }
        String activity = journal.foreignActivity();
        allowed = activity.isEmpty() || activity.equals(seen);
        if (!allowed && seen != null) {
            errors.reportError(new IllegalStateException("A topology of another cluster is running the Trident streams "
                    + streams + ", so this one waits. Kill that topology, or give these streams other names."));
        }
        seen = activity;
        seenAtNanos = nowNanos;
        return allowed;
    }
}
