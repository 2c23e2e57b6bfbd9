package io.gale.trident.aggregate;

import io.gale.trident.row.Rows;
import io.gale.trident.row.Selection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.trident.operation.GroupedMultiReducer;
import org.apache.storm.trident.operation.MultiReducer;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.operation.TridentMultiReducerContext;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.trident.tuple.TridentTupleView;
import org.apache.storm.tuple.Fields;

/** Runs a reducer of several streams for each key. The key is the start of each input. */
public final class GroupedReduction<T> implements MultiReducer<Map<Object, GroupedReduction.Group<T>>> {
    private static final long serialVersionUID = 1L;

    private final GroupedMultiReducer<T> reducer;
    private final List<TridentTupleView.ProjectionFactory> keys = new ArrayList<>();
    private final List<TridentTupleView.ProjectionFactory> inputs = new ArrayList<>();
    private final int keySize;

    /** Each stream is to be read as the union of its key and its input. */
    public GroupedReduction(GroupedMultiReducer<T> reducer, List<Fields> keyFields, List<Fields> inputFields) {
        this.reducer = reducer;
        keySize = keyFields.get(0).size();
        for (int i = 0; i < keyFields.size(); i++) {
            if (keyFields.get(i).size() != keySize) {
                throw new IllegalArgumentException(
                        "The keys " + keyFields + " must all have the same number of fields.");
            }
            Selection read = Selection.all(Rows.union(keyFields.get(i), inputFields.get(i)));
            keys.add(new TridentTupleView.ProjectionFactory(read, keyFields.get(i)));
            inputs.add(new TridentTupleView.ProjectionFactory(read, inputFields.get(i)));
        }
    }

    @Override
    public void prepare(Map<String, Object> conf, TridentMultiReducerContext context) {
        reducer.prepare(conf, new TridentMultiReducerContext(List.copyOf(inputs)));
    }

    @Override
    public Map<Object, Group<T>> init(TridentCollector collector) {
        return new LinkedHashMap<>();
    }

    @Override
    public void execute(Map<Object, Group<T>> groups, int stream, TridentTuple tuple, TridentCollector collector) {
        TridentTuple key = keys.get(stream).create(tuple);
        Group<T> group = groups.computeIfAbsent(
                Rows.key(tuple, keySize), first -> new Group<>(key, reducer.init(collector, key)));
        reducer.execute(group.gathered(), stream, key, inputs.get(stream).create(tuple), collector);
    }

    @Override
    public void complete(Map<Object, Group<T>> groups, TridentCollector collector) {
        groups.values().forEach(group -> reducer.complete(group.gathered(), group.key(), collector));
    }

    @Override
    public void cleanup() {
        reducer.cleanup();
    }

    /** What one key has gathered. */
    public record Group<T>(TridentTuple key, T gathered) {}
}
