package io.gale.trident.operator;

import io.gale.trident.row.Selection;
import org.apache.storm.trident.operation.Consumer;
import org.apache.storm.trident.spout.IBatchID;

/** Shows each row to a consumer. */
public record Peek(Selection input, Consumer consumer) implements Operator {
    @Override
    public Step begin(IBatchID batch, Sink out) {
        return (index, row) -> {
            consumer.accept(input.view(row));
            out.accept(row);
        };
    }
}
