package io.gale.trident.aggregate;

import java.util.Collections;
import org.apache.storm.trident.operation.BaseAggregator;
import org.apache.storm.trident.operation.ReducerAggregator;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.tuple.TridentTuple;

/** A reducer as an aggregator. */
final class Reducing<T> extends BaseAggregator<Cell<T>> {
    private static final long serialVersionUID = 1L;

    private final ReducerAggregator<T> reducer;

    Reducing(ReducerAggregator<T> reducer) {
        this.reducer = reducer;
    }

    @Override
    public Cell<T> init(Object batchId, TridentCollector collector) {
        return new Cell<>(reducer.init());
    }

    @Override
    @SuppressWarnings("NullAway") // the reducer gets back what it gave
    public void aggregate(Cell<T> cell, TridentTuple tuple, TridentCollector collector) {
        cell.value = reducer.reduce(cell.value, tuple);
    }

    @Override
    public void complete(Cell<T> cell, TridentCollector collector) {
        collector.emit(Collections.singletonList(cell.value));
    }
}
