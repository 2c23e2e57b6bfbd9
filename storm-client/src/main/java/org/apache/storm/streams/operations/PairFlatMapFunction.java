package org.apache.storm.streams.operations;

import org.apache.storm.streams.Pair;

/** Turns a value into any number of keys with values. */
public interface PairFlatMapFunction<T, K, V> extends FlatMapFunction<T, Pair<K, V>> {}
