package io.gale.trident.row;

import io.gale.task.ArrayKeys;
import java.util.Arrays;
import java.util.List;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Makes rows, and the lists of fields that name their values. */
public final class Rows {
    /** The row of no values. */
    public static final Object[] EMPTY = {};

    private Rows() {}

    /** The row of what an operation emitted. */
    public static Object[] of(List<?> emitted, Fields fields) {
        return append(EMPTY, emitted, fields);
    }

    /** A longer row, which has these fields. As on Storm, values that have no field are left out. */
    public static Object[] append(Object[] row, List<?> emitted, Fields fields) {
        Object[] longer = new Object[fields.size()];
        int added = longer.length - row.length;
        if (emitted.size() < added) {
            throw new IllegalArgumentException("Only " + emitted.size() + " values were emitted for the fields "
                    + fields.toList().subList(row.length, longer.length) + ". Emit one for each.");
        }
        for (int i = 0; i < row.length; i++) {
            longer[i] = row[i];
        }
        for (int i = 0; i < added; i++) {
            longer[row.length + i] = emitted.get(i);
        }
        return longer;
    }

    /** What a tuple is looked up by in a map of groups, if its first so many values are the key. */
    public static Object key(List<Object> values, int size) {
        if (size == 1) {
            return ArrayKeys.wrap(values.get(0));
        }
        Object[] parts = new Object[size];
        for (int i = 0; i < size; i++) {
            parts[i] = ArrayKeys.wrap(values.get(i));
        }
        return Arrays.asList(parts);
    }

    /** One list of fields after another. A name that is in both is an {@link IllegalArgumentException}. */
    public static Fields concat(Fields first, Fields second) {
        List<String> names = first.toList();
        for (String name : second) {
            if (first.contains(name)) {
                throw new IllegalArgumentException(
                        "The field '" + name + "' is already among " + first + ". Give it another name.");
            }
            names.add(name);
        }
        return new Fields(names);
    }

    /** The first fields, and then those of the second that are new. */
    public static Fields union(Fields first, Fields second) {
        return concat(first, without(second, first));
    }

    /** The fields that are not unwanted. */
    public static Fields without(Fields fields, Fields unwanted) {
        return new Fields(fields.toList().stream()
                .filter(name -> !unwanted.contains(name))
                .toList());
    }

    /** Storm's API takes null for no fields. */
    public static Fields orNone(@Nullable Fields fields) {
        return fields == null ? new Fields() : fields;
    }
}
