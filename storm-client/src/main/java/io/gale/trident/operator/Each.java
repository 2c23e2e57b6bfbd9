package io.gale.trident.operator;

import io.gale.trident.row.Selection;
import org.apache.storm.trident.operation.Function;
import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.tuple.Fields;

/** Appends what a function emits to the row that it was given. */
public record Each(Selection input, Function function, Fields output) implements Operator {
    @Override
    public void prepare(Host host) {
        host.prepare(function, input);
    }

    @Override
    public Step begin(IBatchID batch, Sink out) {
        Output collector = new Output(out, output);
        return (index, row) -> function.execute(input.view(row), collector.after(row));
    }

    @Override
    public void cleanup() {
        function.cleanup();
    }
}
