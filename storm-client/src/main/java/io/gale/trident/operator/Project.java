package io.gale.trident.operator;

import io.gale.trident.row.Selection;
import java.util.List;
import org.apache.storm.trident.spout.IBatchID;

/** Passes on some values of each row, from any number of inputs. A merge is this with every value. */
public record Project(List<Selection> inputs) implements Operator {
    @Override
    public Step begin(IBatchID batch, Sink out) {
        return (index, row) -> out.accept(inputs.get(index).pick(row));
    }
}
