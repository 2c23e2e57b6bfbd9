package io.gale.streams.run;

import static io.gale.streams.value.Parts.cast;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.storm.streams.Pair;
import org.apache.storm.streams.operations.CombinerAggregator;
import org.apache.storm.streams.operations.FlatMapFunction;
import org.apache.storm.streams.operations.Function;
import org.apache.storm.streams.operations.Reducer;
import org.apache.storm.streams.operations.ValueJoiner;

/** The operations that are others with a certain function. They are records, since submitted topologies hold them. */
public final class Functions {
    private Functions() {}

    /** Maps a pair's value. */
    public record MapValue<K, V, R>(Function<? super V, ? extends R> function)
            implements Function<Pair<K, V>, Pair<K, R>> {
        @Override
        public Pair<K, R> apply(Pair<K, V> pair) {
            return Pair.of(pair.getFirst(), function.apply(pair.getSecond()));
        }
    }

    /** Maps a pair's value to several, each with the pair's key. */
    public record FlatMapValue<K, V, R>(FlatMapFunction<? super V, ? extends R> function)
            implements FlatMapFunction<Pair<K, V>, Pair<K, R>> {
        @Override
        public Iterable<Pair<K, R>> apply(Pair<K, V> pair) {
            List<Pair<K, R>> results = new ArrayList<>();
            function.apply(pair.getSecond()).forEach(value -> results.add(Pair.of(pair.getFirst(), value)));
            return results;
        }
    }

    /** Joins each of a key's left values with each of its right ones. A side that is kept meets null if none match. */
    public record Rows<K, L, R, J>(
            ValueJoiner<? super L, ? super R, ? extends J> joiner, boolean keepsLeft, boolean keepsRight)
            implements FlatMapFunction<Pair<K, Pair<List<L>, List<R>>>, Pair<K, J>> {
        @Override
        public Iterable<Pair<K, J>> apply(Pair<K, Pair<List<L>, List<R>>> group) {
            List<Pair<K, J>> rows = new ArrayList<>();
            for (L left : orNull(group.getSecond().getFirst(), keepsRight)) {
                for (R right : orNull(group.getSecond().getSecond(), keepsLeft)) {
                    rows.add(Pair.of(group.getFirst(), joiner.apply(left, right)));
                }
            }
            return rows;
        }

        private static <T> List<T> orNull(List<T> side, boolean otherIsKept) {
            return side.isEmpty() && otherIsKept ? Collections.singletonList(cast(null)) : side;
        }
    }

    /** Reduces values. Its accumulator holds none or one. */
    public record Reduce<T>(Reducer<T> reducer) implements CombinerAggregator<T, List<T>, T> {
        @Override
        public List<T> init() {
            return new ArrayList<>(1);
        }

        @Override
        public List<T> apply(List<T> soFar, T value) {
            soFar.add(soFar.isEmpty() ? value : reducer.apply(soFar.remove(0), value));
            return soFar;
        }

        @Override
        public List<T> merge(List<T> one, List<T> other) {
            return other.isEmpty() ? one : apply(one, other.get(0));
        }

        @Override
        public T result(List<T> soFar) {
            return soFar.get(0);
        }
    }

    /** Collects values. Its result is a copy, since other threads may read that while more are added. */
    public record Collect<T>() implements CombinerAggregator<T, List<T>, Iterable<T>> {
        @Override
        public List<T> init() {
            return new ArrayList<>();
        }

        @Override
        public List<T> apply(List<T> soFar, T value) {
            soFar.add(value);
            return soFar;
        }

        @Override
        public List<T> merge(List<T> one, List<T> other) {
            one.addAll(other);
            return one;
        }

        @Override
        public Iterable<T> result(List<T> soFar) {
            return new ArrayList<>(soFar);
        }
    }
}
