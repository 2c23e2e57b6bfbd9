package io.gale.trident.operator;

import io.gale.trident.row.Selection;
import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.spout.IBatchID;
import org.apache.storm.tuple.Fields;

/** Runs an aggregator over each batch, even an empty one. */
public record Aggregate<T>(Selection input, Aggregator<T> aggregator, Fields output) implements Operator {
    @Override
    public void prepare(Host host) {
        host.prepare(aggregator, input);
    }

    @Override
    public Step begin(IBatchID batch, Sink out) {
        Output collector = new Output(out, output);
        T gathered = aggregator.init(batch, collector);
        return new Step() {
            @Override
            public void accept(int index, Object[] row) {
                aggregator.aggregate(gathered, input.view(row), collector);
            }

            @Override
            public void finish() {
                aggregator.complete(gathered, collector);
            }
        };
    }

    @Override
    public void cleanup() {
        aggregator.cleanup();
    }
}
