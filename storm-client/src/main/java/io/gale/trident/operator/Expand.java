package io.gale.trident.operator;

import io.gale.trident.row.Rows;
import io.gale.trident.row.Selection;
import org.apache.storm.trident.operation.FlatMapFunction;
import org.apache.storm.trident.operation.Operation;
import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** Puts all the rows that a function returns in the place of each row. */
public record Expand(Selection input, FlatMapFunction function, Fields output) implements Operator {
    @Override
    public void prepare(Host host) {
        if (function instanceof Operation aware) {
            host.prepare(aware, input);
        }
    }

    @Override
    public Step begin(IBatchID batch, Sink out) {
        return (index, row) -> {
            for (Values values : function.execute(input.view(row))) {
                out.accept(Rows.of(values, output));
            }
        };
    }

    @Override
    public void cleanup() {
        if (function instanceof Operation aware) {
            aware.cleanup();
        }
    }
}
