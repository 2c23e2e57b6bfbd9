package org.apache.storm.trident.operation.builtin;

import org.apache.storm.trident.operation.BaseAggregator;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.tuple.TridentTuple;
import org.jspecify.annotations.Nullable;

/** Keeps the tuple that wins every comparison, and emits nothing for no tuples. */
public abstract class ComparisonAggregator<T> extends BaseAggregator<ComparisonAggregator.State> {
    private static final long serialVersionUID = 1L;

    private final @Nullable String inputFieldName;

    /** Compares one field, or whole tuples if that is null. */
    public ComparisonAggregator(@Nullable String inputFieldName) {
        this.inputFieldName = inputFieldName;
    }

    /** Returns the winner: that very object. The first is the winner so far. */
    protected abstract T compare(T value1, T value2);

    /** What is compared of a tuple. */
    @SuppressWarnings("unchecked") // the subclass says what the field holds
    protected T valueFromTuple(TridentTuple tuple) {
        return (T) (inputFieldName == null ? tuple : tuple.get(tuple.fieldIndex(inputFieldName)));
    }

    @Override
    public State init(Object batchId, TridentCollector collector) {
        return new State();
    }

    @Override
    public void aggregate(State state, TridentTuple tuple, TridentCollector collector) {
        T challenger = valueFromTuple(tuple);
        if (challenger != null
                && (state.best == null || compare(valueFromTuple(state.best), challenger) == challenger)) {
            state.best = tuple;
        }
    }

    @Override
    public void complete(State state, TridentCollector collector) {
        if (state.best != null) {
            collector.emit(state.best.getValues());
        }
    }

    /** The winner so far. */
    public static class State {
        private @Nullable TridentTuple best;
    }
}
