package org.apache.storm.streams.operations;

/** Turns a value into another. */
public interface Function<T, R> extends Operation {
    /** The result for one value. */
    R apply(T input);
}
