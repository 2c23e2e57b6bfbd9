package org.apache.storm.tuple;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values that can be read by position, from 0, or by field name. Typed getters cast and never convert. An unknown name
 * is an {@link IllegalArgumentException}.
 */
public interface ITuple {
    /** The number of values. */
    int size();

    /** Whether a field has this name. */
    boolean contains(String field);

    /** The names of the values. */
    Fields getFields();

    /** The position of a field. */
    int fieldIndex(String field);

    /** The values of the given fields, in their order. */
    List<Object> select(Fields selector);

    /** The value at a position. */
    @Nullable
    Object getValue(int i);

    /** The value at a position, cast to {@code String}. */
    @Nullable
    String getString(int i);

    /** The value at a position, cast to {@code Integer}. */
    @Nullable
    Integer getInteger(int i);

    /** The value at a position, cast to {@code Long}. */
    @Nullable
    Long getLong(int i);

    /** The value at a position, cast to {@code Boolean}. */
    @Nullable
    Boolean getBoolean(int i);

    /** The value at a position, cast to {@code Short}. */
    @Nullable
    Short getShort(int i);

    /** The value at a position, cast to {@code Byte}. */
    @Nullable
    Byte getByte(int i);

    /** The value at a position, cast to {@code Double}. */
    @Nullable
    Double getDouble(int i);

    /** The value at a position, cast to {@code Float}. */
    @Nullable
    Float getFloat(int i);

    /** The value at a position, cast to {@code byte[]}. */
    byte @Nullable [] getBinary(int i);

    /** The value of a field. */
    @Nullable
    Object getValueByField(String field);

    /** The value of a field, cast to {@code String}. */
    @Nullable
    String getStringByField(String field);

    /** The value of a field, cast to {@code Integer}. */
    @Nullable
    Integer getIntegerByField(String field);

    /** The value of a field, cast to {@code Long}. */
    @Nullable
    Long getLongByField(String field);

    /** The value of a field, cast to {@code Boolean}. */
    @Nullable
    Boolean getBooleanByField(String field);

    /** The value of a field, cast to {@code Short}. */
    @Nullable
    Short getShortByField(String field);

    /** The value of a field, cast to {@code Byte}. */
    @Nullable
    Byte getByteByField(String field);

    /** The value of a field, cast to {@code Double}. */
    @Nullable
    Double getDoubleByField(String field);

    /** The value of a field, cast to {@code Float}. */
    @Nullable
    Float getFloatByField(String field);

    /** The value of a field, cast to {@code byte[]}. */
    byte @Nullable [] getBinaryByField(String field);

    /** All values, in order. */
    List<Object> getValues();
}
