package org.apache.storm.trident.state;

import java.util.List;
import org.apache.storm.trident.operation.Operation;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.tuple.TridentTuple;

/** Applies batches to a state. */
public interface StateUpdater<S extends State> extends Operation {
    /** Applies all that a batch has for this partition. What it emits is the state's {@code newValuesStream}. */
    void updateState(S state, List<TridentTuple> tuples, TridentCollector collector);
}
