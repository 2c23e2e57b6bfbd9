package io.gale.trident.aggregate;

import io.gale.trident.state.OwnKeys;
import java.util.Collections;
import java.util.List;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.state.BaseStateUpdater;
import org.apache.storm.trident.state.snapshot.Snapshottable;
import org.apache.storm.trident.tuple.TridentTuple;

/** Folds each batch into a state of one value, and emits the new value. */
public final class SnapshotUpdater extends BaseStateUpdater<Snapshottable<Object>> implements OwnKeys.Updater {
    private static final long serialVersionUID = 1L;

    private final Folding folding;

    public SnapshotUpdater(Folding folding) {
        this.folding = folding;
    }

    @Override
    public void updateState(Snapshottable<Object> state, List<TridentTuple> tuples, TridentCollector collector) {
        collector.emit(Collections.singletonList(folding.typed(state.update(folding.updater(tuples)), tuples)));
    }
}
