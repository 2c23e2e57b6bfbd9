package io.gale.trident.aggregate;

import io.gale.trident.row.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.trident.JoinType;
import org.apache.storm.trident.operation.GroupedMultiReducer;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.operation.TridentMultiReducerContext;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.tuple.Fields;

/**
 * Emits every combination of the tuples that the sides have for one key.
 *
 * @param sides the fields that each side gives to the output
 * @param keyFirst whether the key is put before them
 */
public record Join(List<Fields> sides, List<JoinType> types, boolean keyFirst)
        implements GroupedMultiReducer<List<List<Object[]>>> {
    @Override
    public void prepare(Map<String, Object> conf, TridentMultiReducerContext context) {}

    @Override
    public List<List<Object[]>> init(TridentCollector collector, TridentTuple group) {
        List<List<Object[]>> rows = new ArrayList<>(sides.size());
        sides.forEach(side -> rows.add(new ArrayList<>()));
        return rows;
    }

    @Override
    public void execute(
            List<List<Object[]>> rows, int side, TridentTuple group, TridentTuple input, TridentCollector collector) {
        rows.get(side).add(input.toArray());
    }

    @Override
    public void complete(List<List<Object[]>> rows, TridentTuple group, TridentCollector collector) {
        for (int side = 0; side < rows.size(); side++) {
            if (rows.get(side).isEmpty() && types.get(side) == JoinType.OUTER) {
                rows.get(side).add(new Object[sides.get(side).size()]);
            }
        }
        Product.emit(keyFirst ? group.toArray() : Rows.EMPTY, rows, collector);
    }

    @Override
    public void cleanup() {}
}
