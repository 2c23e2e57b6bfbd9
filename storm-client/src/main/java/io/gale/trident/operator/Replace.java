package io.gale.trident.operator;

import io.gale.trident.row.Rows;
import io.gale.trident.row.Selection;
import org.apache.storm.trident.operation.MapFunction;
import org.apache.storm.trident.operation.Operation;
import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.tuple.Fields;

/** Puts what a function returns in the place of each row. */
public record Replace(Selection input, MapFunction function, Fields output) implements Operator {
    @Override
    public void prepare(Host host) {
        if (function instanceof Operation aware) {
            host.prepare(aware, input);
        }
    }

    @Override
    public Step begin(IBatchID batch, Sink out) {
        return (index, row) -> out.accept(Rows.of(function.execute(input.view(row)), output));
    }

    @Override
    public void cleanup() {
        if (function instanceof Operation aware) {
            aware.cleanup();
        }
    }
}
