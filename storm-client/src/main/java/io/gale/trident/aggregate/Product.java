package io.gale.trident.aggregate;

import java.util.Arrays;
import java.util.List;
import org.apache.storm.trident.operation.TridentCollector;

/** Emits every combination of one row from each side. */
final class Product {
    private Product() {}

    static void emit(Object[] prefix, List<List<Object[]>> sides, TridentCollector collector) {
        if (sides.isEmpty()) {
            collector.emit(Arrays.asList(prefix));
            return;
        }
        for (Object[] row : sides.get(0)) {
            Object[] longer = Arrays.copyOf(prefix, prefix.length + row.length);
            System.arraycopy(row, 0, longer, prefix.length, row.length);
            emit(longer, sides.subList(1, sides.size()), collector);
        }
    }
}
