package org.apache.storm.streams.operations;

import io.gale.streams.value.InitialValue;

/**
 * Folds the values of one key into that key's state.
 *
 * @param <T> the values
 * @param <S> the state
 */
public interface StateUpdater<T, S> extends Operation {
    /** An updater in which each key starts from its own copy of the initial value. */
    static <T, S> StateUpdater<T, S> of(S initialValue, BiFunction<? super S, ? super T, ? extends S> stateUpdateFn) {
        InitialValue<S> initial = new InitialValue<>(initialValue);
        return new StateUpdater<>() {
            private static final long serialVersionUID = 1L;

            @Override
            public S init() {
                return initial.get();
            }

            @Override
            public S apply(S state, T value) {
                return stateUpdateFn.apply(state, value);
            }
        };
    }

    /** The state of a key that has had no value. */
    S init();

    /** The state after one more value. */
    S apply(S state, T value);
}
