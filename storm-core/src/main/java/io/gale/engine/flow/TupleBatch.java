package io.gale.engine.flow;

import io.gale.engine.tuple.EngineTuple;

/** Tuples that stay in their worker. */
public final class TupleBatch extends Batch {
    private final EngineTuple[] tuples;

    /** Takes over the first {@code count} tuples of the array. */
    public TupleBatch(EngineTuple[] tuples, int count, int bytes) {
        super(count, bytes);
        this.tuples = tuples;
    }

    public EngineTuple get(int index) {
        return tuples[index];
    }
}
