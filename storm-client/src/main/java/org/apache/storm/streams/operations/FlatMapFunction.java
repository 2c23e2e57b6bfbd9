package org.apache.storm.streams.operations;

/** Turns a value into any number of others. */
public interface FlatMapFunction<T, R> extends Function<T, Iterable<R>> {}
