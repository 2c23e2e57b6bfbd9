package org.apache.storm.trident.state;

import io.gale.trident.json.StoredNumbers;
import org.apache.storm.trident.operation.CombinerAggregator;
import org.jspecify.annotations.Nullable;

/** Combines the stored value with a batch's. A number that a store returned in another type gets its own back first. */
@SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
public class CombinerValueUpdater implements ValueUpdater<Object> {
    private final CombinerAggregator agg;
    private final Object arg;

    public CombinerValueUpdater(CombinerAggregator agg, Object arg) {
        this.agg = agg;
        this.arg = arg;
    }

    @Override
    public @Nullable Object update(@Nullable Object stored) {
        return stored == null ? arg : agg.combine(StoredNumbers.like(arg, stored), arg);
    }

    /** The batch's value. */
    public Object getArg() {
        return arg;
    }

    /** What combines the two. */
    public CombinerAggregator getAgg() {
        return agg;
    }
}
