package io.gale.trident.row;

import java.util.List;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.trident.tuple.TridentTupleView;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** The fields that an operation asked for, resolved to their places in a row. */
public final class Selection implements TridentTuple.Factory {
    private static final long serialVersionUID = 1L;

    private final Fields fields;
    private final int[] positions;
    private final boolean whole;

    /** Selects from rows that have the available fields. An unknown one is an {@link IllegalArgumentException}. */
    public Selection(Fields available, @Nullable Fields wanted) {
        fields = Rows.orNone(wanted);
        for (String name : fields) {
            if (!available.contains(name)) {
                throw new IllegalArgumentException("Trying to select non-existent field: '" + name
                        + "' from stream containing fields: " + available);
            }
        }
        positions = fields.toList().stream().mapToInt(available::fieldIndex).toArray();
        whole = fields.equals(available);
    }

    /** Selects every field. */
    public static Selection all(Fields fields) {
        return new Selection(fields, fields);
    }

    public Fields fields() {
        return fields;
    }

    /** The selected values of a row. */
    public Object[] pick(Object[] row) {
        if (whole) {
            return row;
        }
        Object[] picked = new Object[positions.length];
        for (int i = 0; i < picked.length; i++) {
            picked[i] = row[positions[i]];
        }
        return picked;
    }

    /** The selected values of a row, as user code sees them. */
    public TridentTuple view(Object[] row) {
        return positions.length == 0 ? TridentTupleView.EMPTY_TUPLE : new View(fields, pick(row));
    }

    @Override
    public List<String> getOutputFields() {
        return fields.toList();
    }

    private static final class View extends TridentTupleView {
        View(Fields fields, Object[] values) {
            super(fields, values);
        }
    }
}
