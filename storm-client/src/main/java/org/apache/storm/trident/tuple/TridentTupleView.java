package org.apache.storm.trident.tuple;

import io.gale.trident.row.Rows;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** A {@link TridentTuple} over an array that nobody changes. It equals any list of the same values. */
public class TridentTupleView extends AbstractList<Object> implements TridentTuple, RandomAccess {
    /** The tuple of no fields. */
    public static final TridentTupleView EMPTY_TUPLE = new TridentTupleView(new Fields(), new Object[0]);

    private final Fields fields;
    private final Object[] values;

    /** Takes the array as it is. */
    protected TridentTupleView(Fields fields, Object[] values) {
        this.fields = fields;
        this.values = values;
    }

    /** Makes a tuple, as a test of an operation needs one. */
    public static TridentTuple createFreshTuple(Fields fields, List<Object> values) {
        return new FreshOutputFactory(fields).create(values);
    }

    /** Makes a tuple, as a test of an operation needs one. */
    public static TridentTuple createFreshTuple(Fields fields, Object... values) {
        return createFreshTuple(fields, Arrays.asList(values));
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public Object get(int i) {
        return values[i];
    }

    @Override
    public Object[] toArray() {
        return values.clone();
    }

    @Override
    public List<Object> getValues() {
        return this;
    }

    @Override
    public boolean contains(String field) {
        return fields.contains(field);
    }

    @Override
    public Fields getFields() {
        return fields;
    }

    @Override
    public int fieldIndex(String field) {
        return fields.fieldIndex(field);
    }

    @Override
    public List<Object> select(Fields selector) {
        return fields.select(selector, this);
    }

    @Override
    public @Nullable Object getValue(int i) {
        return values[i];
    }

    @Override
    public @Nullable String getString(int i) {
        return (String) values[i];
    }

    @Override
    public @Nullable Integer getInteger(int i) {
        return (Integer) values[i];
    }

    @Override
    public @Nullable Long getLong(int i) {
        return (Long) values[i];
    }

    @Override
    public @Nullable Boolean getBoolean(int i) {
        return (Boolean) values[i];
    }

    @Override
    public @Nullable Short getShort(int i) {
        return (Short) values[i];
    }

    @Override
    public @Nullable Byte getByte(int i) {
        return (Byte) values[i];
    }

    @Override
    public @Nullable Double getDouble(int i) {
        return (Double) values[i];
    }

    @Override
    public @Nullable Float getFloat(int i) {
        return (Float) values[i];
    }

    @Override
    public byte @Nullable [] getBinary(int i) {
        return (byte[]) values[i];
    }

    @Override
    public @Nullable Object getValueByField(String field) {
        return getValue(fieldIndex(field));
    }

    @Override
    public @Nullable String getStringByField(String field) {
        return getString(fieldIndex(field));
    }

    @Override
    public @Nullable Integer getIntegerByField(String field) {
        return getInteger(fieldIndex(field));
    }

    @Override
    public @Nullable Long getLongByField(String field) {
        return getLong(fieldIndex(field));
    }

    @Override
    public @Nullable Boolean getBooleanByField(String field) {
        return getBoolean(fieldIndex(field));
    }

    @Override
    public @Nullable Short getShortByField(String field) {
        return getShort(fieldIndex(field));
    }

    @Override
    public @Nullable Byte getByteByField(String field) {
        return getByte(fieldIndex(field));
    }

    @Override
    public @Nullable Double getDoubleByField(String field) {
        return getDouble(fieldIndex(field));
    }

    @Override
    public @Nullable Float getFloatByField(String field) {
        return getFloat(fieldIndex(field));
    }

    @Override
    public byte @Nullable [] getBinaryByField(String field) {
        return getBinary(fieldIndex(field));
    }

    /** Makes tuples of plain values. */
    public static class FreshOutputFactory implements TridentTuple.Factory {
        private static final long serialVersionUID = 1L;

        private final Fields fields;

        public FreshOutputFactory(Fields fields) {
            this.fields = fields;
        }

        /** Names a copy of the values. */
        public TridentTuple create(List<Object> values) {
            return new TridentTupleView(fields, values.toArray());
        }

        @Override
        public List<String> getOutputFields() {
            return fields.toList();
        }
    }

    /** Makes Trident's tuples of a bolt's. */
    public static class RootFactory implements TridentTuple.Factory {
        private static final long serialVersionUID = 1L;

        private final Fields fields;

        public RootFactory(Fields fields) {
            this.fields = fields;
        }

        /** Names a copy of the tuple's values. */
        public TridentTuple create(Tuple parent) {
            return new TridentTupleView(fields, parent.getValues().toArray());
        }

        @Override
        public List<String> getOutputFields() {
            return fields.toList();
        }
    }

    /** Makes tuples that have some of the fields of others. */
    public static class ProjectionFactory implements TridentTuple.Factory {
        private static final long serialVersionUID = 1L;

        private final Fields fields;
        private final int[] positions;

        /** Picks fields of the parent's tuples. An unknown one is an {@link IllegalArgumentException}. */
        public ProjectionFactory(TridentTuple.Factory parent, Fields fields) {
            this.fields = fields;
            positions = fields.toList().stream()
                    .mapToInt(new Fields(parent.getOutputFields())::fieldIndex)
                    .toArray();
        }

        /** Picks the fields from one tuple. */
        public TridentTuple create(TridentTuple parent) {
            if (positions.length == 0) {
                return EMPTY_TUPLE;
            }
            Object[] picked = new Object[positions.length];
            for (int i = 0; i < picked.length; i++) {
                picked[i] = parent.get(positions[i]);
            }
            return new TridentTupleView(fields, picked);
        }

        @Override
        public List<String> getOutputFields() {
            return fields.toList();
        }
    }

    /** Makes tuples that have more fields than others. */
    public static class OperationOutputFactory implements TridentTuple.Factory {
        private static final long serialVersionUID = 1L;

        private final Fields fields;

        /** Adds fields after the parent's. A name that is taken is an {@link IllegalArgumentException}. */
        public OperationOutputFactory(TridentTuple.Factory parent, Fields added) {
            fields = Rows.concat(new Fields(parent.getOutputFields()), added);
        }

        /** Appends values to one tuple. */
        public TridentTuple create(TridentTupleView parent, List<Object> added) {
            return new TridentTupleView(fields, Rows.append(parent.values, added, fields));
        }

        @Override
        public List<String> getOutputFields() {
            return fields.toList();
        }
    }
}
