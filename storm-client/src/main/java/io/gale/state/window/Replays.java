package io.gale.state.window;

import io.gale.state.window.IdLog.TupleId;
import io.gale.window.Stamped;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.storm.tuple.Tuple;

/**
 * Knows a tuple that comes again after a recovery, though the restored windows have had it. It goes by the very ids,
 * and not by the highest: a tuple with a lower one may never have got here.
 */
final class Replays {
    private final String idField;
    private final long forgetAtNanos;

    /** Of the tuples that the restored windows hold or have lately held, unless their output failed. */
    private Set<TupleId> known = new HashSet<>();

    /** Their acks may have been lost since. */
    private final IdLog left;

    /** Only their replays can make up for the output that failed. */
    private final IdLog failed;

    /** A tuple of a sliding window may fail with each window that it is in. */
    private final Set<TupleId> failedSinceSave = new HashSet<>();

    /** A replay is expected within {@code memory} of running time. */
    Replays(String idField, WindowStore store, Stream<Stamped<Tuple>> held, Duration memory) {
        this.idField = idField;
        forgetAtNanos = System.nanoTime() + memory.toNanos();
        held.forEach(entry -> known.add(idOf(entry.element())));
        left = new IdLog(store, "left/", memory, known::add);
        failed = new IdLog(store, "failed/", memory, known::remove);
    }

    boolean isReplay(Tuple input) {
        return known.contains(idOf(input));
    }

    void released(Tuple tuple) {
        left.add(idOf(tuple));
    }

    /** Has the replays of these tuples enter the windows again, also after a recovery. */
    void outputFailed(List<Tuple> inputs) {
        for (Tuple input : inputs) {
            TupleId id = idOf(input);
            known.remove(id);
            if (failedSinceSave.add(id)) {
                failed.add(id);
            }
        }
    }

    /** Stores the ids of the tuples that have left or failed, and forgets those that will not come again. */
    void save() {
        left.save();
        failed.save();
        failedSinceSave.clear();
        if (System.nanoTime() - forgetAtNanos > 0) {
            known = new HashSet<>();
        }
    }

    private TupleId idOf(Tuple tuple) {
        if (!(tuple.getValueByField(idField) instanceof Number number)) {
            throw new IllegalArgumentException("The message id field '" + idField + "' must hold a Long, but has "
                    + tuple.getValueByField(idField) + " in a tuple from '" + tuple.getSourceComponent() + "'");
        }
        long source = (long) tuple.getSourceStreamId().hashCode() << Integer.SIZE | tuple.getSourceTask();
        return new TupleId(source, number.longValue());
    }
}
