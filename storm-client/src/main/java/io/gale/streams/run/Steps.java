package io.gale.streams.run;

import static io.gale.streams.value.Parts.cast;

import java.util.List;
import org.apache.storm.streams.Pair;
import org.apache.storm.streams.operations.Consumer;
import org.apache.storm.streams.operations.Function;
import org.apache.storm.streams.operations.Predicate;
import org.apache.storm.streams.operations.StateUpdater;

/** The steps that deal with each value at once. They are named classes, since submitted topologies hold them. */
public final class Steps {
    private Steps() {}

    /** Passes on every value. */
    public static final class Pass extends Step {
        private static final long serialVersionUID = 1L;

        @Override
        void accept(Object value, Surroundings task) {
            forward(value, task);
        }
    }

    /** Passes on the values that pass a test. */
    public static final class Filter extends Step {
        private static final long serialVersionUID = 1L;

        private final Predicate<?> predicate;

        public Filter(Predicate<?> predicate) {
            this.predicate = predicate;
        }

        @Override
        void accept(Object value, Surroundings task) {
            if (predicate.test(cast(value))) {
                forward(value, task);
            }
        }
    }

    /** Shows each value to a consumer, and passes it on. */
    public static final class Peek extends Step {
        private static final long serialVersionUID = 1L;

        private final Consumer<?> action;

        public Peek(Consumer<?> action) {
            this.action = action;
        }

        @Override
        void accept(Object value, Surroundings task) {
            action.accept(cast(value));
            forward(value, task);
        }
    }

    /** Passes on what a function makes of each value. */
    public static final class Transform extends Step {
        private static final long serialVersionUID = 1L;

        private final Function<?, ?> function;

        public Transform(Function<?, ?> function) {
            this.function = function;
        }

        @Override
        void accept(Object value, Surroundings task) {
            forward(function.apply(cast(value)), task);
        }
    }

    /** Passes on each of the values that a function makes of each value. */
    public static final class Expand extends Step {
        private static final long serialVersionUID = 1L;

        private final Function<?, ? extends Iterable<?>> function;

        public Expand(Function<?, ? extends Iterable<?>> function) {
            this.function = function;
        }

        @Override
        void accept(Object value, Surroundings task) {
            for (Object result : function.apply(cast(value))) {
                forward(result, task);
            }
        }
    }

    /** Pairs each value with the index of the first test that it passes, for a {@link Pick} of each branch. */
    public static final class Choose extends Step {
        private static final long serialVersionUID = 1L;

        private final List<Predicate<?>> predicates;

        public Choose(List<? extends Predicate<?>> predicates) {
            this.predicates = List.copyOf(predicates);
        }

        @Override
        void accept(Object value, Surroundings task) {
            for (int branch = 0; branch < predicates.size(); branch++) {
                if (predicates.get(branch).test(cast(value))) {
                    forward(Pair.of(branch, value), task);
                    return;
                }
            }
        }
    }

    /** Passes on the values that were chosen for one branch. */
    public static final class Pick extends Step {
        private static final long serialVersionUID = 1L;

        private final int branch;

        public Pick(int branch) {
            this.branch = branch;
        }

        @Override
        void accept(Object value, Surroundings task) {
            Pair<Integer, Object> chosen = cast(value);
            if (chosen.getFirst() == branch) {
                forward(chosen.getSecond(), task);
            }
        }
    }

    /** Folds each pair into the state of its key, and passes on the key with its new state. */
    public static final class UpdateState extends Step {
        private static final long serialVersionUID = 1L;

        private final StateUpdater<Object, Object> updater;

        public UpdateState(StateUpdater<?, ?> updater) {
            this.updater = cast(updater);
        }

        @Override
        void accept(Object value, Surroundings task) {
            Pair<?, ?> pair = cast(value);
            Object before = task.state().get(pair.getFirst());
            Object after = updater.apply(before == null ? updater.init() : before, pair.getSecond());
            task.state().put(pair.getFirst(), after);
            forward(Pair.of(pair.getFirst(), after), task);
        }
    }

    /** Passes on each key that has state, with that state. */
    public static final class QueryState extends Step {
        private static final long serialVersionUID = 1L;

        @Override
        void accept(Object key, Surroundings task) {
            Object state = task.state().get(key);
            if (state != null) {
                forward(Pair.of(key, state), task);
            }
        }
    }
}
