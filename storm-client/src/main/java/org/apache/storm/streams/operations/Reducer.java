package org.apache.storm.streams.operations;

/** Combines two values into one of the same type. */
public interface Reducer<T> extends BiFunction<T, T, T> {
    /** Combines the result so far with the next value. */
    @Override
    T apply(T arg1, T arg2);
}
