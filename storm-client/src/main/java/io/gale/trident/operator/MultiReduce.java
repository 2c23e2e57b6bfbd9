package io.gale.trident.operator;

import io.gale.trident.row.Selection;
import java.util.List;
import org.apache.storm.trident.operation.MultiReducer;
import org.apache.storm.trident.operation.TridentMultiReducerContext;
import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.tuple.Fields;

/** Runs a reducer over what several inputs have in each batch. */
public record MultiReduce<T>(List<Selection> inputs, MultiReducer<T> reducer, Fields output) implements Operator {
    @Override
    public void prepare(Host host) {
        reducer.prepare(host.conf(), new TridentMultiReducerContext(List.copyOf(inputs)));
    }

    @Override
    public Step begin(IBatchID batch, Sink out) {
        Output collector = new Output(out, output);
        T gathered = reducer.init(collector);
        return new Step() {
            @Override
            public void accept(int index, Object[] row) {
                reducer.execute(gathered, index, inputs.get(index).view(row), collector);
            }

            @Override
            public void finish() {
                reducer.complete(gathered, collector);
            }
        };
    }

    @Override
    public void cleanup() {
        reducer.cleanup();
    }
}
