package io.gale.trident.aggregate;

import java.util.Collections;
import org.apache.storm.trident.operation.BaseAggregator;
import org.apache.storm.trident.operation.CombinerAggregator;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.tuple.TridentTuple;

/** A combiner as an aggregator: over tuples before the network, and over the partial results after it. */
final class Combining<T> extends BaseAggregator<Cell<T>> {
    private static final long serialVersionUID = 1L;

    private final CombinerAggregator<T> combiner;
    private final boolean ofPartials;

    private Combining(CombinerAggregator<T> combiner, boolean ofPartials) {
        this.combiner = combiner;
        this.ofPartials = ofPartials;
    }

    static <T> Combining<T> ofTuples(CombinerAggregator<T> combiner) {
        return new Combining<>(combiner, false);
    }

    Combining<T> ofPartials() {
        return new Combining<>(combiner, true);
    }

    @Override
    public Cell<T> init(Object batchId, TridentCollector collector) {
        return new Cell<>(combiner.zero());
    }

    @Override
    @SuppressWarnings("unchecked") // the same combiner made the partial result
    public void aggregate(Cell<T> cell, TridentTuple tuple, TridentCollector collector) {
        T next = ofPartials ? (T) tuple.get(0) : combiner.init(tuple);
        if (next != null || !ofPartials) {
            cell.value = cell.value == null ? next : combiner.combine(cell.value, next);
        }
    }

    @Override
    public void complete(Cell<T> cell, TridentCollector collector) {
        collector.emit(Collections.singletonList(cell.value));
    }
}
