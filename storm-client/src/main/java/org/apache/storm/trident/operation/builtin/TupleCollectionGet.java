package org.apache.storm.trident.operation.builtin;

import java.util.Iterator;
import java.util.List;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.state.BaseQueryFunction;
import org.apache.storm.trident.state.ITupleCollection;
import org.apache.storm.trident.state.State;
import org.apache.storm.trident.tuple.TridentTuple;

/** Appends each entry of an {@link ITupleCollection}. Broadcast first, to list every partition. */
public class TupleCollectionGet extends BaseQueryFunction<State, Iterator<List<Object>>> {
    private static final long serialVersionUID = 1L;

    @Override
    public List<Iterator<List<Object>>> batchRetrieve(State state, List<TridentTuple> args) {
        return args.stream().map(any -> ((ITupleCollection) state).getTuples()).toList();
    }

    @Override
    public void execute(TridentTuple tuple, Iterator<List<Object>> tuplesIterator, TridentCollector collector) {
        tuplesIterator.forEachRemaining(collector::emit);
    }
}
