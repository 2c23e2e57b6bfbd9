package io.gale.engine.outbox;

import io.gale.engine.flow.Batch;
import io.gale.engine.flow.Destination;
import io.gale.engine.flow.TupleBatch;
import io.gale.engine.tuple.EngineTuple;
import io.gale.engine.tuple.Origin;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A lane to a bolt of this worker, which gets the very objects that were emitted. */
final class LocalLane extends TupleLane {
    private static final EngineTuple[] NONE = {};
    /** About this many batches make up the mean. */
    private static final int MEMORY = 8;

    private final Scale scale = new Scale();
    private EngineTuple[] tuples = NONE;
    private int lastCount = 1;
    private int firstBytes;
    private int meanBytes;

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
            weigh(values);
            open(Math.max(firstBytes, meanBytes));
        }
        tuples = Arrays.copyOf(tuples, Math.min(capacity, Math.max(lastCount, 4 * count)));
    }

    @Override
    Batch seal() {
        Batch batch = new TupleBatch(tuples, count, firstBytes + meanBytes * (count - 1));
        tuples = NONE;
        lastCount = count;
        return batch;
    }

    /**
     * Only a batch's first tuple is weighed, and the others are taken for the mean, so that large tuples count even among
     * small ones. In a loop, too high a guess could fail the worker, so there only what is certain counts.
     */
    private void weigh(@Nullable Object[] values) {
        firstBytes = yields ? scale.weigh(values) : Scale.weighSurface(values);
        meanBytes = yields && meanBytes > 0 ? meanBytes + (firstBytes - meanBytes) / MEMORY : firstBytes;
    }
}
