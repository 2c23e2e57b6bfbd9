package org.apache.storm.trident.testing;

import java.util.List;
import org.apache.storm.trident.operation.BaseFunction;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.tuple.TridentTuple;

/** Emits the length of the first field. */
public class StringLength extends BaseFunction {
    private static final long serialVersionUID = 1L;

    @Override
    public void execute(TridentTuple tuple, TridentCollector collector) {
        collector.emit(List.of(((String) tuple.get(0)).length()));
    }
}
