package org.apache.storm.trident.operation.builtin;

import java.util.Collections;
import java.util.List;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.state.BaseQueryFunction;
import org.apache.storm.trident.state.map.ReadOnlyMapState;
import org.apache.storm.trident.tuple.TridentTuple;

/** Appends the value that a map state has for the input fields, or null. */
@SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
public class MapGet extends BaseQueryFunction<ReadOnlyMapState, Object> {
    private static final long serialVersionUID = 1L;

    @Override
    public List<Object> batchRetrieve(ReadOnlyMapState map, List<TridentTuple> keys) {
        return map.multiGet(keys);
    }

    @Override
    public void execute(TridentTuple tuple, Object result, TridentCollector collector) {
        collector.emit(Collections.singletonList(result));
    }
}
