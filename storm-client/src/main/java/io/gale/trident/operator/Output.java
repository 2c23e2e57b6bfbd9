package io.gale.trident.operator;

import io.gale.trident.row.Rows;
import java.util.List;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.tuple.Fields;

/** The collector that user code is given: it makes rows of what is emitted, each after the values of a prefix. */
public final class Output implements TridentCollector {
    private final Sink sink;
    private final Fields fields;
    private Object[] prefix = Rows.EMPTY;

    /** The fields are those of whole rows. */
    public Output(Sink sink, Fields fields) {
        this.sink = sink;
        this.fields = fields;
    }

    /** Has what is emitted from now on appended to this row. */
    Output after(Object[] row) {
        prefix = row;
        return this;
    }

    @Override
    public void emit(List<Object> values) {
        sink.accept(Rows.append(prefix, values, fields));
    }

    /** The engine never waits for more before it sends. */
    @Override
    public void flush() {}

    @Override
    public void reportError(Throwable error) {
        sink.reportError(error);
    }
}
