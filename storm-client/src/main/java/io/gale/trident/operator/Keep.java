package io.gale.trident.operator;

import io.gale.trident.row.Selection;
import org.apache.storm.trident.operation.Filter;
import org.apache.storm.trident.spout.IBatchID;

/** Passes on the rows that a filter keeps. */
public record Keep(Selection input, Filter filter) implements Operator {
    @Override
    public void prepare(Host host) {
        host.prepare(filter, input);
    }

    @Override
    public Step begin(IBatchID batch, Sink out) {
        return (index, row) -> {
            if (filter.isKeep(input.view(row))) {
                out.accept(row);
            }
        };
    }

    @Override
    public void cleanup() {
        filter.cleanup();
    }
}
