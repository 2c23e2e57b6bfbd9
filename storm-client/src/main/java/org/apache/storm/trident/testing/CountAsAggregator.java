package org.apache.storm.trident.testing;

import java.util.List;
import org.apache.storm.trident.operation.BaseAggregator;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.tuple.TridentTuple;

/** Counts tuples as a general aggregator, as windows need. */
public class CountAsAggregator extends BaseAggregator<CountAsAggregator.State> {
    private static final long serialVersionUID = 1L;

    @Override
    public State init(Object batchId, TridentCollector collector) {
        return new State();
    }

    @Override
    public void aggregate(State state, TridentTuple tuple, TridentCollector collector) {
        state.count++;
    }

    @Override
    public void complete(State state, TridentCollector collector) {
        collector.emit(List.of(state.count));
    }

    static class State {
        private long count;
    }
}
