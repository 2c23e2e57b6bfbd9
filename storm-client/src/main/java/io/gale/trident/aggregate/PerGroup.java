package io.gale.trident.aggregate;

import io.gale.trident.row.Rows;
import io.gale.trident.row.Selection;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.operation.TridentOperationContext;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.trident.tuple.TridentTupleView;
import org.apache.storm.tuple.Fields;

/** Runs an aggregator for each key, and puts the key before what it emits. The key is the start of each input. */
final class PerGroup<T> implements Aggregator<PerGroup.Groups<T>> {
    private static final long serialVersionUID = 1L;

    private final int keySize;
    private final Fields inputFields;
    private final Aggregator<T> aggregator;
    private final TridentTupleView.ProjectionFactory input;

    PerGroup(Fields key, Fields inputFields, Aggregator<T> aggregator) {
        this.keySize = key.size();
        this.inputFields = inputFields;
        this.aggregator = aggregator;
        input = new TridentTupleView.ProjectionFactory(Selection.all(Rows.union(key, inputFields)), inputFields);
    }

    @Override
    public void prepare(Map<String, Object> conf, TridentOperationContext context) {
        aggregator.prepare(conf, new TridentOperationContext(context, Selection.all(inputFields)));
    }

    @Override
    public Groups<T> init(Object batchId, TridentCollector collector) {
        return new Groups<>(batchId, new LinkedHashMap<>());
    }

    @Override
    public void aggregate(Groups<T> groups, TridentTuple tuple, TridentCollector collector) {
        Object key = Rows.key(tuple, keySize);
        Group<T> group = groups.byKey().get(key);
        if (group == null) {
            group = new Group<>(tuple.subList(0, keySize), aggregator, groups.batchId(), collector);
            groups.byKey().put(key, group);
        }
        aggregator.aggregate(group.gathered, input.create(tuple), group);
    }

    @Override
    public void complete(Groups<T> groups, TridentCollector collector) {
        groups.byKey().values().forEach(group -> aggregator.complete(group.gathered, group));
    }

    @Override
    public void cleanup() {
        aggregator.cleanup();
    }

    record Groups<T>(Object batchId, Map<Object, Group<T>> byKey) {}

    /** What one key has gathered, and the collector that it emits through. */
    static final class Group<T> implements TridentCollector {
        private final List<Object> key;
        private final TridentCollector outer;
        private final T gathered;

        Group(List<Object> key, Aggregator<T> aggregator, Object batchId, TridentCollector outer) {
            this.key = key;
            this.outer = outer;
            gathered = aggregator.init(batchId, this);
        }

        @Override
        public void emit(List<Object> values) {
            Object[] row = new Object[key.size() + values.size()];
            for (int i = 0; i < row.length; i++) {
                row[i] = i < key.size() ? key.get(i) : values.get(i - key.size());
            }
            outer.emit(Arrays.asList(row));
        }

        @Override
        public void flush() {
            outer.flush();
        }

        @Override
        public void reportError(Throwable error) {
            outer.reportError(error);
        }
    }
}
