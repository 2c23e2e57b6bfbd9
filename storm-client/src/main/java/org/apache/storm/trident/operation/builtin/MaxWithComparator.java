package org.apache.storm.trident.operation.builtin;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Keeps the greatest tuple by a comparator, which must be serializable. */
public class MaxWithComparator<T> extends ComparisonAggregator<T> {
    private static final long serialVersionUID = 1L;

    private final Comparator<T> comparator;

    /** Compares whole tuples. */
    public MaxWithComparator(Comparator<T> comparator) {
        this(null, comparator);
    }

    /** Compares one field. */
    public MaxWithComparator(@Nullable String inputFieldName, Comparator<T> comparator) {
        super(inputFieldName);
        this.comparator = comparator;
    }

    @Override
    protected T compare(T value1, T value2) {
        return comparator.compare(value1, value2) > 0 ? value1 : value2;
    }

    @Override
    public String toString() {
        return "MaxWithComparator{comparator=" + comparator + "}";
    }
}
