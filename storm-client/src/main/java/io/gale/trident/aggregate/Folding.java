package io.gale.trident.aggregate;

import io.gale.trident.json.StoredNumbers;
import java.io.Serializable;
import java.util.List;
import org.apache.storm.trident.operation.CombinerAggregator;
import org.apache.storm.trident.operation.ReducerAggregator;
import org.apache.storm.trident.state.CombinerValueUpdater;
import org.apache.storm.trident.state.ReducerValueUpdater;
import org.apache.storm.trident.state.ValueUpdater;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** How {@code persistentAggregate} folds a batch into a state. */
public sealed interface Folding extends Serializable {
    /** Folds in the one value that a combiner has made of the batch. */
    static Folding of(CombinerAggregator<?> combiner) {
        return new OfCombined(combiner);
    }

    /** Folds in the batch's tuples one by one. */
    static Folding of(ReducerAggregator<?> reducer, Fields output) {
        Aggregation.one(output);
        return new OfTuples(reducer);
    }

    /** What takes a stored value through these tuples. */
    ValueUpdater<Object> updater(List<TridentTuple> tuples);

    /** A value of the type that results have. */
    @Nullable
    Object sample(List<TridentTuple> tuples);

    /** A retry may return what is stored untouched, in whatever type the store gave it. */
    default @Nullable Object typed(@Nullable Object result, List<TridentTuple> tuples) {
        return result instanceof Number ? StoredNumbers.like(sample(tuples), result) : result;
    }

    /** See {@link Folding#of(CombinerAggregator)}. */
    record OfCombined(CombinerAggregator<?> combiner) implements Folding {
        @Override
        public ValueUpdater<Object> updater(List<TridentTuple> tuples) {
            return new CombinerValueUpdater(combiner, tuples.get(0).get(0));
        }

        @Override
        public Object sample(List<TridentTuple> tuples) {
            return tuples.get(0).get(0);
        }
    }

    /** See {@link Folding#of(ReducerAggregator, Fields)}. */
    record OfTuples(ReducerAggregator<?> reducer) implements Folding {
        @Override
        public ValueUpdater<Object> updater(List<TridentTuple> tuples) {
            return new ReducerValueUpdater(reducer, tuples);
        }

        @Override
        public Object sample(List<TridentTuple> tuples) {
            return reducer.init();
        }
    }
}
