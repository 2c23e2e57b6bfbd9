package io.gale.trident.progress;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** How many tuples one task of a transactional spout emitted in each batch that has yet to commit. */
public final class Tallies {

    private final Series series;

    Tallies(Series series) {
        this.series = series;
    }

    /** Empty if it is not known, or the task had other partitions then. */
    public OptionalLong of(long txid, Set<String> partitions) {
        if (!(series.at(txid) instanceof Map<?, ?> tally)) {
            return OptionalLong.empty();
        }

        return Integer.valueOf(partitions.hashCode()).equals(tally.get("partitions"))
                        && tally.get("tuples") instanceof Number tuples
                ? OptionalLong.of(tuples.longValue())
                : OptionalLong.empty();
    }

    /** Sets a batch's tally, and forgets those that are no longer needed. */
    public void put(long txid, Set<String> partitions, long tuples, long oldest, List<Change> changes) {
        series.put(
                txid,
                Map.of("format", Documents.FORMAT, "partitions", partitions.hashCode(), "tuples", tuples),
                changes);
        series.prune(oldest, changes);
    }
}
