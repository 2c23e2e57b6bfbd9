package io.gale.state.durable;

import static java.util.Objects.requireNonNull;

import io.gale.state.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The segments of one state, as they are stored. Each write adds one, which absorbs the newest segments until the one
 * before it is over twice its size. So there are about log n segments, and a byte is written about log n times.
 */
final class SegmentLog {
    /** A segment below this is not worth a file of its own. */
    private static final long SMALL_BYTES = 4096;

    private final List<Segment> segments = new ArrayList<>();
    private long liveBytes;

    /**
     * A write that has yet to take effect.
     *
     * @param kept how many segments stay, oldest first
     * @param liveBytes the size of the state after it
     */
    record Append(int kept, Segment segment, Set<Entry> superseded, long liveBytes) {}

    /** Takes up what is stored, oldest first, and returns the entries that are in force. */
    Collection<Entry> load(List<Segment> stored) {
        Map<ByteBuffer, Entry> latest = new HashMap<>();
        for (Segment segment : stored) {
            for (Entry entry : segment.entries()) {
                Entry earlier = latest.put(ByteBuffer.wrap(entry.key), entry);
                if (earlier != null) {
                    earlier.supersede();
                }
            }
        }
        latest.values().removeIf(entry -> entry.value() == null);
        segments.addAll(stored);
        liveBytes = latest.values().stream().mapToLong(Entry::size).sum();
        return latest.values();
    }

    /** Works out the write that stores these changes. */
    Append plan(List<Table.Change<Entry>> changes) {
        Set<Entry> superseded = new HashSet<>();
        List<Entry> fresh = new ArrayList<>();
        long live = liveBytes;
        for (Table.Change<Entry> change : changes) {
            Entry before = change.before();
            Entry after = change.after();
            if (before != null) {
                superseded.add(before);
                live -= before.size();
            }
            if (after != null) {
                live += after.size();
            }
            fresh.add(after != null ? after : new Entry(requireNonNull(before).key, null));
        }
        int kept = segmentsToKeep(Segment.of(fresh).size(), live);
        List<Entry> entries = Stream.concat(
                        segments.stream().skip(kept).flatMap(segment -> segment.entries().stream()), fresh.stream())
                .filter(entry -> !entry.isSuperseded() && !superseded.contains(entry))
                .filter(entry -> kept > 0 || entry.value() != null) // A deletion needs something to delete.
                .toList();
        return new Append(kept, Segment.of(entries), superseded, live);
    }

    /** Notes that a write has taken effect. */
    void apply(Append append) {
        append.superseded().forEach(Entry::supersede);
        segments.subList(append.kept(), segments.size()).clear();
        segments.add(append.segment());
        liveBytes = append.liveBytes();
    }

    private int segmentsToKeep(long freshBytes, long live) {
        long stored = freshBytes + segments.stream().mapToLong(Segment::size).sum();
        if (stored > 2 * live + SMALL_BYTES) {
            return 0;
        }
        int kept = segments.size();
        long merged = freshBytes;
        while (kept > 0 && segments.get(kept - 1).size() <= Math.max(SMALL_BYTES, 2 * merged)) {
            merged += segments.get(--kept).size();
        }
        return kept;
    }
}
