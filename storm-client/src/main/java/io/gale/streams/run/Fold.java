package io.gale.streams.run;

import static io.gale.streams.value.Parts.cast;

import io.gale.task.ArrayKeys;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.storm.streams.Pair;
import org.apache.storm.streams.operations.CombinerAggregator;

/** Aggregates values, all together or by key: with one result for each window, or else one after each value. */
public final class Fold extends Step {
    private static final long serialVersionUID = 1L;
    /** The key of all values, when they have none. */
    private static final Object ALL = "";

    private final CombinerAggregator<Object, Object, Object> aggregator;
    private final boolean byKey;
    private final boolean windowed;
    private Map<Object, Accumulator> accumulators = new LinkedHashMap<>();

    public Fold(CombinerAggregator<?, ?, ?> aggregator, boolean byKey, boolean windowed) {
        this.aggregator = cast(aggregator);
        this.byKey = byKey;
        this.windowed = windowed;
    }

    @Override
    void accept(Object value, Surroundings task) {
        Object key = byKey ? ((Pair<?, ?>) value).getFirst() : ALL;
        Accumulator accumulator = accumulators.get(ArrayKeys.wrap(key));
        if (accumulator == null) {
            accumulator = new Accumulator(aggregator.init());
            accumulators.put(ArrayKeys.wrap(key), accumulator);
        }
        accumulator.value = aggregator.apply(accumulator.value, byKey ? ((Pair<?, ?>) value).getSecond() : value);
        if (!windowed) {
            forwardResult(key, accumulator, task);
        }
    }

    @Override
    void finishWindow(Surroundings task) {
        accumulators.forEach((key, accumulator) -> forwardResult(ArrayKeys.unwrap(key), accumulator, task));
        accumulators = new LinkedHashMap<>();
    }

    private void forwardResult(Object key, Accumulator accumulator, Surroundings task) {
        Object result = aggregator.result(accumulator.value);
        forward(byKey ? Pair.of(key, result) : result, task);
    }

    /** Spares each value a second look-up, and lets a user's accumulator be null. */
    private static final class Accumulator {
        Object value;

        Accumulator(Object value) {
            this.value = value;
        }
    }
}
