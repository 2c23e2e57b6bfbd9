package org.apache.storm.streams.operations;

/** Makes one value of two. */
public interface BiFunction<T, U, R> extends Operation {
    /** The result for two values. */
    R apply(T input1, U input2);
}
