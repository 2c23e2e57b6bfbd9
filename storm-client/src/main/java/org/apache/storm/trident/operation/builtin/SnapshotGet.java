package org.apache.storm.trident.operation.builtin;

import java.util.Collections;
import java.util.List;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.state.BaseQueryFunction;
import org.apache.storm.trident.state.snapshot.ReadOnlySnapshottable;
import org.apache.storm.trident.tuple.TridentTuple;

/** Appends the one value of a state, or null. */
@SuppressWarnings("rawtypes") // Storm's signature
public class SnapshotGet extends BaseQueryFunction<ReadOnlySnapshottable, Object> {
    private static final long serialVersionUID = 1L;

    @Override
    public List<Object> batchRetrieve(ReadOnlySnapshottable state, List<TridentTuple> args) {
        return Collections.nCopies(args.size(), state.get());
    }

    @Override
    public void execute(TridentTuple tuple, Object result, TridentCollector collector) {
        collector.emit(Collections.singletonList(result));
    }
}
