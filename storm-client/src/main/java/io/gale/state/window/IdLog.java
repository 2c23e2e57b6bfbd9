package io.gale.state.window;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Message ids in a {@link WindowStore}: a batch for each checkpoint, which is kept for a while of running time. */
final class IdLog {
    record TupleId(long source, long number) {}

    private record Batch(long number, long sinceNanos) {}

    private final WindowStore store;
    private final String prefix;
    private final long memoryNanos;
    private final Queue<Batch> batches = new ArrayDeque<>();
    private LongStream.Builder unsaved = LongStream.builder();
    private long nextBatch;

    /** Takes up the batches under a prefix, and gives each of their ids to {@code stored}. */
    IdLog(WindowStore store, String prefix, Duration memory, Consumer<TupleId> stored) {
        this.store = store;
        this.prefix = prefix;
        memoryNanos = memory.toNanos();
        store.loadIds(prefix).forEach((number, pairs) -> {
            for (int i = 0; i < pairs.length; i += 2) {
                stored.accept(new TupleId(pairs[i], pairs[i + 1]));
            }
            batches.add(new Batch(number, System.nanoTime()));
            nextBatch = number + 1;
        });
    }

    void add(TupleId id) {
        unsaved.add(id.source()).add(id.number());
    }

    /** Stores the new ids, and forgets the old ones. */
    void save() {
        long now = System.nanoTime();
        long[] pairs = unsaved.build().toArray();
        unsaved = LongStream.builder();
        if (pairs.length > 0) {
            store.putIds(prefix, nextBatch, pairs);
            batches.add(new Batch(nextBatch++, now));
        }
        while (!batches.isEmpty() && now - batches.element().sinceNanos() > memoryNanos) {
            store.deleteIds(prefix, batches.remove().number());
        }
    }
}
