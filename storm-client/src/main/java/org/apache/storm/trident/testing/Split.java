package org.apache.storm.trident.testing;

import java.util.List;
import org.apache.storm.trident.operation.BaseFunction;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.tuple.TridentTuple;

/** Emits each word of the first field. Words are separated by spaces. */
public class Split extends BaseFunction {
    private static final long serialVersionUID = 1L;

    @Override
    public void execute(TridentTuple tuple, TridentCollector collector) {
        String text = (String) tuple.get(0);
        for (int from = 0; from < text.length(); ) {
            int space = text.indexOf(' ', from);
            int to = space < 0 ? text.length() : space;
            if (to > from) {
                collector.emit(List.of(text.substring(from, to)));
            }
            from = to + 1;
        }
    }
}
