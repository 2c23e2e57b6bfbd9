package org.apache.storm.trident.state;

import io.gale.trident.json.StoredNumbers;
import java.util.List;
import org.apache.storm.trident.operation.ReducerAggregator;
import org.apache.storm.trident.tuple.TridentTuple;
import org.jspecify.annotations.Nullable;

/** Folds tuples into the stored value. A number that a store returned in another type gets its own back first. */
@SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
public class ReducerValueUpdater implements ValueUpdater<Object> {
    private final ReducerAggregator agg;
    private final List<TridentTuple> tuples;

    public ReducerValueUpdater(ReducerAggregator agg, List<TridentTuple> tuples) {
        this.agg = agg;
        this.tuples = tuples;
    }

    @Override
    public @Nullable Object update(@Nullable Object stored) {
        Object value = stored == null
                ? agg.init()
                : stored instanceof Number ? StoredNumbers.like(agg.init(), stored) : stored;
        for (TridentTuple tuple : tuples) {
            value = agg.reduce(value, tuple);
        }
        return value;
    }
}
