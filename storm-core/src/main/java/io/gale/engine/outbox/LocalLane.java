package io.gale.engine.outbox;

import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Destination;
import io.gale.engine.flow.TupleBatch;
import io.gale.engine.tuple.EngineTuple;
import io.gale.engine.tuple.Origin;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/** A lane to a bolt of this worker, which gets the very objects that were emitted. */
final class LocalLane extends TupleLane {
    private static final EngineTuple[] NONE = {};
    private static final int TUPLE_BYTES = 64;
    private static final int VALUE_BYTES = 24;
    private static final int HEAVIEST = 1 << 30;

    private EngineTuple[] tuples = NONE;
    private int lastCount = 1;
    private int tupleBytes;

    LocalLane(Destination destination, Lanes lanes, boolean yields) {
        super(destination, lanes, yields);
    }

    @Override
    void add(Origin origin, int task, @Nullable Object[] values, long root, long edge, long @Nullable [] moreTrees) {
        if (count == tuples.length) {
            grow(values);
        }
        tuples[count] = EngineTuple.of(origin, task, values, root, edge, moreTrees);
        added(false);
    }

    private void grow(@Nullable Object[] values) {
        if (count == 0) {
            tupleBytes = weigh(values);
            open(tupleBytes);
        }
        tuples = Arrays.copyOf(tuples, Math.min(capacity, Math.max(lastCount, 4 * count)));
    }

    @Override
    Batch seal() {
        Batch batch = new TupleBatch(tuples, count, tupleBytes * count);
        tuples = NONE;
        lastCount = count;
        return batch;
    }

    /** A guess at a tuple's memory, made once a batch, so that a queue of large tuples is a short one. */
    private static int weigh(@Nullable Object[] values) {
        long bytes = TUPLE_BYTES;
        for (Object value : values) {
            bytes += VALUE_BYTES;
            if (value instanceof String text) {
                bytes += text.length();
            } else if (value instanceof byte[] array) {
                bytes += array.length;
            } else if (value instanceof ByteBuffer buffer) {
                bytes += buffer.remaining();
            } else if (value instanceof ArrayList<?> list) {
                bytes += (long) VALUE_BYTES * list.size();
            } else if (value instanceof HashMap<?, ?> map) {
                bytes += 3L * VALUE_BYTES * map.size();
            } else if (value != null && value.getClass().isArray()) {
                bytes += (long) Long.BYTES * Array.getLength(value);
            }
        }
        return (int) Math.min(bytes, HEAVIEST);
    }
}
