package io.gale.drpc;

import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** A bolt's collector that can pass the reason for a failure on to a DRPC caller. */
public interface FailsWithReason {
    /** Fails the input. */
    void fail(Tuple input, @Nullable String reason);
}
