package io.gale.engine.outbox;

import io.gale.engine.codec.BadValueException;
import io.gale.engine.flow.Destination;
import io.gale.engine.tuple.Origin;
import org.jspecify.annotations.Nullable;

/** A lane to a bolt. */
abstract sealed class TupleLane extends Lane permits LocalLane, RemoteLane {
    TupleLane(Destination destination, Lanes lanes, boolean yields) {
        super(destination, lanes, yields);
    }

    /** Adds a tuple, or throws {@link BadValueException} and stays as it was. */
    abstract void add(
            Origin origin, int task, @Nullable Object[] values, long root, long edge, long @Nullable [] moreTrees);
}
