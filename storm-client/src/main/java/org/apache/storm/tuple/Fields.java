package org.apache.storm.tuple;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of a stream's fields, in order. Immutable. */
public class Fields implements Iterable<String>, Serializable {
    private static final long serialVersionUID = -3377931843059975424L;

    private final List<String> fields;
    private final Map<String, Integer> index = new HashMap<>();

    /** Names the fields; a repeated name is an {@link IllegalArgumentException}. */
    public Fields(String... fields) {
        this(Arrays.asList(fields));
    }

    /** Names the fields; a repeated name is an {@link IllegalArgumentException}. */
    public Fields(List<String> fields) {
        this.fields = new ArrayList<>(fields);
        for (String field : this.fields) {
            if (index.put(field, index.size()) != null) {
                throw new IllegalArgumentException("duplicate field '" + field + "'");
            }
        }
    }

    /** Picks the selector's fields, in its order, from values that are laid out as these fields. */
    public List<Object> select(Fields selector, List<Object> tuple) {
        List<Object> selected = new ArrayList<>(selector.size());
        for (String field : selector.fields) {
            selected.add(tuple.get(fieldIndex(field)));
        }
        return selected;
    }

    /** A modifiable copy of the names. */
    public List<String> toList() {
        return new ArrayList<>(fields);
    }

    /** The number of fields. */
    public int size() {
        return fields.size();
    }

    /** The name at a position, counted from 0. */
    public String get(int index) {
        return fields.get(index);
    }

    @Override
    public Iterator<String> iterator() {
        return Collections.unmodifiableList(fields).iterator();
    }

    /** The position of a field; an unknown name is an {@link IllegalArgumentException}. */
    public int fieldIndex(String field) {
        Integer position = index.get(field);
        if (position == null) {
            throw new IllegalArgumentException(field + " does not exist; the fields are " + fields);
        }
        return position;
    }

    /** Whether a field has this name. */
    public boolean contains(String field) {
        return index.containsKey(field);
    }

    @Override
    public String toString() {
        return fields.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Fields that && fields.equals(that.fields);
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }
}
