package org.apache.storm.trident.testing;

import io.gale.text.Json;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.topology.FailedException;
import org.apache.storm.trident.operation.BaseFunction;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.tuple.TridentTuple;

/** Reads the first field as a JSON list of lists, and emits each. */
public class TuplifyArgs extends BaseFunction {
    private static final long serialVersionUID = 1L;

    @Override
    public void execute(TridentTuple input, TridentCollector collector) {
        for (Object values : parse((String) input.get(0))) {
            collector.emit(new ArrayList<>((List<?>) values));
        }
    }

    /** A caller's mistake fails the call, and not the worker. */
    private static List<?> parse(String text) {
        try {
            if (Json.parse(text) instanceof List<?> lists && lists.stream().allMatch(List.class::isInstance)) {
                return lists;
            }
        } catch (IllegalArgumentException e) {
            throw new FailedException(String.valueOf(e.getMessage()), e);
        }
        throw new FailedException("The argument must be a JSON list of lists");
    }
}
