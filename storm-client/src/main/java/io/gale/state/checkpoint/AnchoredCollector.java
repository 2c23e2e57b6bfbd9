package io.gale.state.checkpoint;

import io.gale.task.Drainable;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;

/** The collector of every bolt in a topology with state. A rollback would lose a tuple that is in no tree. */
class AnchoredCollector extends OutputCollector implements Drainable {
    final OutputCollector engine;

    AnchoredCollector(OutputCollector engine) {
        super(engine);
        this.engine = engine;
    }

    @Override
    public List<Integer> emit(String streamId, Tuple anchor, List<Object> tuple) {
        return engine.emit(streamId, anchor, tuple);
    }

    @Override
    public List<Integer> emit(String streamId, List<Object> tuple) {
        throw unanchored();
    }

    @Override
    public void emitDirect(int taskId, String streamId, List<Object> tuple) {
        throw unanchored();
    }

    @Override
    public void drainWhile(BooleanSupplier hasWork) {
        if (engine instanceof Drainable drainable) {
            drainable.drainWhile(hasWork);
        }
    }

    private static UnsupportedOperationException unanchored() {
        return new UnsupportedOperationException(
                "Bolts in a stateful topology must emit anchored tuples. Pass the input to emit.");
    }
}
