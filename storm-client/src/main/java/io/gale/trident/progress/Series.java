package io.gale.trident.progress;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.trident.json.StoredJson;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One folder's metadata by txid: a coordinator's, a partition's or a task's. Its methods change it in memory at once, and add
 * what must be written to a list. If that write fails, the series has to be loaded anew.
 */
public final class Series {
    private final Layout layout;
    private final String folder;
    private final TypedCopies copies;
    private final NavigableMap<Long, Entry> entries = new TreeMap<>();

    private Series(Layout layout, String folder, TypedCopies copies) {
        this.layout = layout;
        this.folder = folder;
        this.copies = copies;
    }

    static Series load(ProgressStore store, Layout layout, String folder, TypedCopies copies) throws IOException {
        Series series = new Series(layout, folder, copies);
        for (String name : store.children(layout.path(folder))) {
            String node = folder + "/" + name;
            byte[] json = store.read(layout.path(node));
            if (json != null
                    && (json.length > 0 || store.children(layout.path(node)).isEmpty())) {
                byte[] copy = store.read(layout.typed(node));
                Object value = copies.restore(layout.typed(node), copy, Documents.parse(layout.path(node), json));
                if (folder.startsWith(Layout.TALLIES) && value instanceof Map<?, ?> tally) {
                    Documents.requireFormat(layout.path(node), tally.get("format"));
                }
                series.entries.put(
                        Documents.txid(layout.path(node), name), new Entry(value, new String(json, UTF_8), copy));
            }
        }
        return series;
    }

    /** Whether a batch has metadata, which may be null. */
    public boolean has(long txid) {
        return entries.containsKey(txid);
    }

    /** A batch's metadata. */
    public @Nullable Object at(long txid) {
        Entry entry = entries.get(txid);
        return entry == null ? null : entry.value();
    }

    /** The metadata of the last batch before this one that has any. */
    public @Nullable Object before(long txid) {
        Long last = entries.lowerKey(txid);
        return last == null ? null : at(last);
    }

    /** Sets a batch's metadata. */
    public void put(long txid, @Nullable Object value, List<Change> changes) {
        enter(txid, entryOf(value), changes);
    }

    /** Sets it unless it is what was stored for {@link #before}, even if the spout has changed that object since. */
    public void putIfChanged(long txid, @Nullable Object value, List<Change> changes) {
        Map.Entry<Long, Entry> last = entries.lowerEntry(txid);
        Entry entry = entryOf(value);
        if (last == null ? value != null : !entry.repeats(last.getValue())) {
            enter(txid, entry, changes);
        }
    }

    /** Removes the metadata of a batch and all later ones. */
    public void dropFrom(long txid, List<Change> changes) {
        drop(entries.tailMap(txid), changes);
    }

    /** Removes what no batch from this one on can need. */
    public void prune(long oldest, List<Change> changes) {
        Long needed = entries.lowerKey(oldest);
        if (needed != null) {
            drop(entries.headMap(needed), changes);
        }
    }

    /** Whether it has metadata, and all of it is of batches after this one. */
    boolean startsAfter(long txid) {
        return !entries.isEmpty() && entries.firstKey() > txid;
    }

    private Entry entryOf(@Nullable Object value) {
        return new Entry(value, StoredJson.text(value), folder.startsWith(Layout.TALLIES) ? null : copies.write(value));
    }

    private void enter(long txid, Entry entry, List<Change> changes) {
        String node = folder + "/" + txid;
        Entry earlier = entries.put(txid, entry);
        boolean hadCopy = earlier != null && earlier.hasCopy();
        changes.add(new Change(layout.path(node), entry.json().getBytes(UTF_8), earlier != null));
        if (entry.hasCopy() || hadCopy) {
            changes.add(new Change(layout.typed(node), entry.copy(), hadCopy));
        }
    }

    private void drop(SortedMap<Long, Entry> doomed, List<Change> changes) {
        doomed.forEach((txid, entry) -> {
            changes.add(Change.remove(layout.path(folder + "/" + txid)));
            if (entry.hasCopy()) {
                changes.add(Change.remove(layout.typed(folder + "/" + txid)));
            }
        });
        doomed.clear();
    }

    @SuppressWarnings("ArrayRecordComponent") // compared only by repeats
    private record Entry(@Nullable Object value, String json, byte @Nullable [] copy) {
        boolean hasCopy() {
            return copy != null;
        }

        /** JSON alone cannot tell, since it leaves out the fields that a class does not expose. */
        boolean repeats(Entry other) {
            return json.equals(other.json)
                    && Arrays.equals(copy, other.copy)
                    && (hasCopy() || TypedCopies.isPlain(value));
        }
    }
}
