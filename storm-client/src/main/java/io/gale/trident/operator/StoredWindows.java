package io.gale.trident.operator;

import static java.util.Objects.requireNonNull;

import io.gale.format.NewerFormatException;
import io.gale.trident.state.CommitGuard;
import io.gale.window.EventTimeWindows;
import io.gale.window.Pane;
import io.gale.window.Progress;
import io.gale.window.Snapshot;
import io.gale.window.Stamped;
import io.gale.window.WindowListener;
import io.gale.window.WindowShape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.apache.storm.trident.windowing.WindowsStore;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;

/**
 * One task's windows, with a log in a {@link WindowsStore} that has an entry for each batch that they still hold.
 * Undoing a failed commit and starting anew after a crash are the same thing: reading the log up to the batch before.
 */
final class StoredWindows implements WindowListener<Object[]> {
    private static final long FORMAT = 1;
    private static final long UNKNOWN = Long.MAX_VALUE;

    private final WindowShape shape;
    private final WindowsStore store;
    private final String prefix;
    private final LongSupplier clock;

    /** For each batch in the log, how many rows had arrived by its end; 0 if it had none of its own. */
    private final NavigableMap<Long, Long> logged = new TreeMap<>();

    private EventTimeWindows<Object[]> windows;
    private Consumer<List<Object[]>> onWindow = window -> {};
    private long released;
    private long lastTxid = UNKNOWN;

    StoredWindows(WindowShape shape, WindowsStore store, String owner, LongSupplier clock) {
        this.shape = shape;
        this.store = store;
        this.prefix = String.join(WindowsStore.KEY_SEPARATOR, "gale", owner, "");
        this.clock = clock;
        windows = new EventTimeWindows<>(shape, this);
    }

    /** Adds a batch, in the place of any earlier try at it, and hands over each window that is complete by then. */
    void commit(long txid, List<Object[]> rows, Consumer<List<Object[]>> complete) {
        // A retry keeps the time of the first try, and so ends the same windows.
        Entry earlierTry = txid <= lastTxid ? rewindTo(txid) : null;
        lastTxid = UNKNOWN;
        long now =
                earlierTry == null ? clock.getAsLong() : earlierTry.progress().watermark();
        long time = shape.length().isCount() ? 0 : Math.max(now, windows.watermark());
        forgetReleased();

        List<List<Object[]>> fired = new ArrayList<>();
        onWindow = fired::add;
        rows.forEach(row -> windows.add(row, time));
        windows.advance(time);
        CommitGuard.checkCurrent();
        store.put(prefix + txid, new Entry(windows.progress(), released, rows).toList());
        logged.put(txid, rows.isEmpty() ? 0 : windows.arrivals());
        lastTxid = txid;
        fired.forEach(complete);
    }

    void close() {
        store.shutdown();
    }

    @Override
    public void fired(Pane<Object[]> window) {
        onWindow.accept(window.all());
    }

    @Override
    public void released(Stamped<Object[]> entry) {
        released++;
    }

    /** Puts the windows as they were before a batch, and returns that batch's entry if it has one. */
    private @Nullable Entry rewindTo(long txid) {
        NavigableMap<Long, Entry> log = readLog();
        NavigableMap<Long, Entry> kept = log.headMap(txid, false);
        remove(log.tailMap(txid, false).keySet());
        logged.clear();
        kept.forEach((id, entry) ->
                logged.put(id, entry.rows().isEmpty() ? 0 : entry.progress().arrivals()));
        windows = new EventTimeWindows<>(shape, this);
        released = 0;
        if (!kept.isEmpty()) {
            Entry last = kept.lastEntry().getValue();
            released = last.released();
            List<Stamped<Object[]>> held = kept.values().stream()
                    .flatMap(entry -> entry.stamped().stream())
                    .filter(row -> row.arrival() >= released)
                    .toList();
            windows.restore(new Snapshot<>(last.progress(), held, List.of()));
        }
        return log.get(txid);
    }

    private NavigableMap<Long, Entry> readLog() {
        NavigableMap<Long, Entry> log = new TreeMap<>();
        for (String key : store.getAllKeys()) {
            if (key.startsWith(prefix)) {
                log.put(Long.valueOf(key.substring(prefix.length())), Entry.of(key, (List<?>)
                        requireNonNull(store.get(key))));
            }
        }
        return log;
    }

    /** The latest entry stays, since it says where the windows stand. */
    private void forgetReleased() {
        if (logged.isEmpty()) {
            return;
        }
        List<Long> spent = logged.headMap(logged.lastKey()).entrySet().stream()
                .filter(batch -> batch.getValue() <= released)
                .map(Map.Entry::getKey)
                .toList();
        if (!spent.isEmpty()) {
            remove(spent);
            spent.forEach(logged::remove);
        }
    }

    /** A worker that froze while it read would take its successor's batches for leftovers. */
    private void remove(Collection<Long> txids) {
        CommitGuard.checkCurrent();
        store.removeAll(txids.stream().map(txid -> prefix + txid).toList());
    }

    /** A batch's rows, and the windows after it. It is stored as lists and Longs, which any store can serialize. */
    private record Entry(Progress progress, long released, List<Object[]> rows) {
        static Entry of(String key, List<?> stored) {
            long[] head = ((List<?>) stored.get(0))
                    .stream().mapToLong(number -> ((Number) number).longValue()).toArray();
            if (head[0] != FORMAT) {
                throw new IllegalStateException(
                        NewerFormatException.describe("The window entry " + key, head[0], FORMAT));
            }
            List<Object[]> rows = stored.stream()
                    .skip(1)
                    .map(row -> ((List<?>) row).toArray())
                    .toList();
            return new Entry(
                    new Progress(head[1], (int) head[2], (int) head[3], head[4], head[5], head[6]), head[7], rows);
        }

        List<Object> toList() {
            List<Object> stored = new ArrayList<>(rows.size() + 1);
            stored.add(new Values(
                    FORMAT,
                    progress.arrivals(),
                    (long) progress.admitted(),
                    (long) progress.shown(),
                    progress.sinceTrigger(),
                    progress.lastEnd(),
                    progress.watermark(),
                    released));
            rows.forEach(row -> stored.add(new Values(row)));
            return stored;
        }

        List<Stamped<Object[]>> stamped() {
            long first = progress.arrivals() - rows.size();
            return IntStream.range(0, rows.size())
                    .mapToObj(i -> new Stamped<>(rows.get(i), progress.watermark(), first + i))
                    .toList();
        }
    }
}
