package io.gale.state.window;

import io.gale.window.Stamped;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.storm.tuple.Tuple;

/**
 * Knows a tuple that comes again after a recovery, though the restored windows have had it. It goes by the very ids,
 * and not by the highest: a tuple with a lower one may never have got here.
 */
final class Replays {
    private final String idField;
    private final WindowStore store;
    private final long memoryNanos;

    /** Of the tuples that the restored windows hold or have lately held. */
    private Set<Id> known = new HashSet<>();

    private final long restoredAtNanos = System.nanoTime();
    private final Queue<Batch> batches = new ArrayDeque<>();
    private LongStream.Builder leaving = LongStream.builder();
    private long nextBatch;

    private record Id(long source, long number) {}

    /** The stored ids of the tuples that left in one checkpoint. Their acks may have been lost since. */
    private record Batch(long number, long sinceNanos) {}

    /** A replay is expected within {@code memory} of running time. */
    Replays(String idField, WindowStore store, Stream<Stamped<Tuple>> held, Duration memory) {
        this.idField = idField;
        this.store = store;
        memoryNanos = memory.toNanos();
        held.forEach(entry -> known.add(idOf(entry.element())));
        store.loadLeft().forEach((number, pairs) -> {
            for (int i = 0; i < pairs.length; i += 2) {
                known.add(new Id(pairs[i], pairs[i + 1]));
            }
            batches.add(new Batch(number, restoredAtNanos));
            nextBatch = number + 1;
        });
    }

    boolean isReplay(Tuple input) {
        return known.contains(idOf(input));
    }

    void released(Tuple tuple) {
        Id id = idOf(tuple);
        leaving.add(id.source()).add(id.number());
    }

    /** Stores the ids of the tuples that have left, and forgets those that will not come again. */
    void save() {
        long now = System.nanoTime();
        long[] pairs = leaving.build().toArray();
        leaving = LongStream.builder();
        if (pairs.length > 0) {
            store.putLeft(nextBatch, pairs);
            batches.add(new Batch(nextBatch++, now));
        }
        while (!batches.isEmpty() && now - batches.element().sinceNanos() > memoryNanos) {
            store.deleteLeft(batches.remove().number());
        }
        if (now - restoredAtNanos > memoryNanos) {
            known = Set.of();
        }
    }

    private Id idOf(Tuple tuple) {
        if (!(tuple.getValueByField(idField) instanceof Number number)) {
            throw new IllegalArgumentException("The message id field '" + idField + "' must hold a Long, but has "
                    + tuple.getValueByField(idField) + " in a tuple from '" + tuple.getSourceComponent() + "'");
        }
        long source = (long) tuple.getSourceStreamId().hashCode() << Integer.SIZE | tuple.getSourceTask();
        return new Id(source, number.longValue());
    }
}
