package org.apache.storm.streams.operations;

/** Tests a value. */
public interface Predicate<T> extends Operation {
    /** Whether the value passes. */
    boolean test(T input);
}
