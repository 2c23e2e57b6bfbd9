package org.apache.storm.trident.operation;

import java.util.List;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.trident.tuple.TridentTupleView;
import org.apache.storm.tuple.Fields;

/** What a reducer of several streams knows of its inputs. */
public class TridentMultiReducerContext {
    private final List<TridentTuple.Factory> inputs;

    /** Describes the tuples of each input. */
    public TridentMultiReducerContext(List<TridentTuple.Factory> inputs) {
        this.inputs = inputs;
    }

    /** Returns what picks these fields from the tuples of one input. */
    public TridentTupleView.ProjectionFactory makeProjectionFactory(int streamIndex, Fields fields) {
        return new TridentTupleView.ProjectionFactory(inputs.get(streamIndex), fields);
    }
}
