package io.gale.stats;

import io.gale.generated.CountRow;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable row of counts, endless and nearly all zero. Only the part between the outermost others is stored. */
final class Row {
    static final Row ZERO = new Row(0, new long[0]);

    private final int start;
    private final long[] counts;

    private Row(int start, long[] counts) {
        this.start = start;
        this.counts = counts;
    }

    static Row of(long... counts) {
        return trimmed(0, counts);
    }

    static Row from(CountRow record) {
        return trimmed(
                record.get_start(),
                record.get_counts().stream().mapToLong(Long::longValue).toArray());
    }

    private static Row trimmed(int start, long[] counts) {
        int from = 0;
        int to = counts.length;
        while (from < to && counts[from] == 0) {
            from++;
        }
        while (from < to && counts[to - 1] == 0) {
            to--;
        }
        return from == to ? ZERO : new Row(start + from, Arrays.copyOfRange(counts, from, to));
    }

    CountRow toRecord() {
        return new CountRow(start, Arrays.stream(counts).boxed().toList());
    }

    int start() {
        return start;
    }

    /** The index from which all counts are zero. */
    int end() {
        return start + counts.length;
    }

    long get(int index) {
        return index < start || index >= end() ? 0 : counts[index - start];
    }

    @SuppressWarnings("EnumOrdinal") // Column fixes its order
    long get(Column column) {
        return get(column.ordinal());
    }

    long sum() {
        return Arrays.stream(counts).sum();
    }

    boolean isZero() {
        return counts.length == 0;
    }

    Row plus(Row other) {
        return isZero() ? other : add(other, 1);
    }

    Row minus(Row other) {
        return add(other, -1);
    }

    private Row add(Row other, int sign) {
        if (other.isZero()) {
            return this;
        }
        int from = Math.min(start, other.start);
        long[] sums = new long[Math.max(end(), other.end()) - from];
        Arrays.setAll(sums, offset -> get(from + offset) + sign * other.get(from + offset));
        return trimmed(from, sums);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row that && start == that.start && Arrays.equals(counts, that.counts);
    }

    @Override
    public int hashCode() {
        return 31 * start + Arrays.hashCode(counts);
    }

    @Override
    public String toString() {
        return start + ":" + Arrays.toString(counts);
    }
}
