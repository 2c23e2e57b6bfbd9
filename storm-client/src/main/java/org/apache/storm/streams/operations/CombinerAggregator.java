package org.apache.storm.streams.operations;

import io.gale.streams.value.InitialValue;

/**
 * Folds values into a result, by way of an accumulator.
 *
 * @param <T> the values
 * @param <A> the accumulator
 * @param <R> the result
 */
public interface CombinerAggregator<T, A, R> extends Operation {
    /** An aggregator whose accumulator is its result. Each aggregate starts from its own copy of the initial value. */
    static <T, R> CombinerAggregator<T, R, R> of(
            R initialValue,
            BiFunction<? super R, ? super T, ? extends R> accumulator,
            BiFunction<? super R, ? super R, ? extends R> combiner) {
        InitialValue<R> initial = new InitialValue<>(initialValue);
        return new CombinerAggregator<>() {
            private static final long serialVersionUID = 1L;

            @Override
            public R init() {
                return initial.get();
            }

            @Override
            public R apply(R aggregate, T value) {
                return accumulator.apply(aggregate, value);
            }

            @Override
            public R merge(R aggregate1, R aggregate2) {
                return combiner.apply(aggregate1, aggregate2);
            }

            @Override
            public R result(R aggregate) {
                return aggregate;
            }
        };
    }

    /** The accumulator of no values. */
    A init();

    /** The accumulator with one more value. */
    A apply(A accumulator, T value);

    /** The accumulator of the values of two. */
    A merge(A accum1, A accum2);

    /** The result for the values so far. */
    R result(A accum);
}
