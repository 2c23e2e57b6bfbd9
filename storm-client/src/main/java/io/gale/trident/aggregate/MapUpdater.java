package io.gale.trident.aggregate;

import io.gale.trident.row.Rows;
import io.gale.trident.row.Selection;
import io.gale.trident.state.OwnKeys;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.state.BaseStateUpdater;
import org.apache.storm.trident.state.ValueUpdater;
import org.apache.storm.trident.state.map.MapState;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.trident.tuple.TridentTupleView;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** Folds each batch into a map state by key, and emits each key with its new value. The key is the start of each input. */
public final class MapUpdater extends BaseStateUpdater<MapState<Object>> implements OwnKeys.Updater {
    private static final long serialVersionUID = 1L;

    private final Folding folding;
    private final int keySize;
    private final TridentTupleView.ProjectionFactory input;

    public MapUpdater(Folding folding, Fields key, Fields inputFields) {
        this.folding = folding;
        keySize = key.size();
        input = new TridentTupleView.ProjectionFactory(Selection.all(Rows.union(key, inputFields)), inputFields);
    }

    @Override
    @SuppressWarnings("rawtypes") // Storm's signature
    public void updateState(MapState<Object> state, List<TridentTuple> tuples, TridentCollector collector) {
        List<List<Object>> keys = new ArrayList<>();
        Map<Object, List<TridentTuple>> groups = new LinkedHashMap<>();
        for (TridentTuple tuple : tuples) {
            groups.computeIfAbsent(Rows.key(tuple, keySize), first -> {
                        keys.add(new ArrayList<>(tuple.subList(0, keySize)));
                        return new ArrayList<>(1);
                    })
                    .add(input.create(tuple));
        }
        List<ValueUpdater> updaters = new ArrayList<>(keys.size());
        groups.values().forEach(group -> updaters.add(folding.updater(group)));
        Iterator<Object> values = state.multiUpdate(keys, updaters).iterator();
        Values emitted = new Values();
        int at = 0;
        for (List<TridentTuple> group : groups.values()) {
            emitted.clear();
            emitted.addAll(keys.get(at++));
            emitted.add(folding.typed(values.next(), group));
            collector.emit(emitted);
        }
    }
}
