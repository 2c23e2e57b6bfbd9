package org.apache.storm.streams;

import io.gale.streams.plan.Action;
import io.gale.streams.plan.Action.Effect;
import io.gale.streams.plan.Node;
import io.gale.streams.run.Form;
import io.gale.streams.run.Functions;
import io.gale.streams.run.Steps;
import java.util.Arrays;
import java.util.List;
import org.apache.storm.streams.operations.BiFunction;
import org.apache.storm.streams.operations.CombinerAggregator;
import org.apache.storm.streams.operations.Consumer;
import org.apache.storm.streams.operations.FlatMapFunction;
import org.apache.storm.streams.operations.Function;
import org.apache.storm.streams.operations.PairValueJoiner;
import org.apache.storm.streams.operations.Predicate;
import org.apache.storm.streams.operations.Reducer;
import org.apache.storm.streams.operations.StateUpdater;
import org.apache.storm.streams.operations.ValueJoiner;
import org.apache.storm.streams.operations.aggregators.Count;
import org.apache.storm.streams.windowing.Window;

/**
 * A stream of keys with values. Operations by key see all values of a key, whichever tasks they were in.
 *
 * <p>A join takes place in this stream's window, or else in the other's. If neither has one, it keeps every value for
 * good, and matches each against those that came before.
 */
public class PairStream<K, V> extends Stream<Pair<K, V>> {
    PairStream(StreamBuilder streamBuilder, Node node) {
        super(streamBuilder, node);
    }

    /** Each key, with what a function makes of its value. */
    public <R> PairStream<K, R> mapValues(Function<? super V, ? extends R> function) {
        return pairs(each(
                () -> new Steps.Transform(new Functions.MapValue<K, V, R>(function)), Effect.KEEPS_KEYS, Form.PAIR));
    }

    /** Each key, with each of the values that a function makes of its value. */
    public <R> PairStream<K, R> flatMapValues(FlatMapFunction<? super V, ? extends R> function) {
        return pairs(each(
                () -> new Steps.Expand(new Functions.FlatMapValue<K, V, R>(function)), Effect.KEEPS_KEYS, Form.PAIR));
    }

    /** Aggregates the values of each key with {@link CombinerAggregator#of}. */
    public <R> PairStream<K, R> aggregateByKey(
            R initialValue,
            BiFunction<? super R, ? super V, ? extends R> accumulator,
            BiFunction<? super R, ? super R, ? extends R> combiner) {
        return aggregateByKey(CombinerAggregator.<V, R>of(initialValue, accumulator, combiner));
    }

    /** Aggregates the values of each key. */
    public <A, R> PairStream<K, R> aggregateByKey(CombinerAggregator<? super V, A, ? extends R> aggregator) {
        return pairs(then(new Action.Aggregate(aggregator, true), Form.PAIR, node.parallelism()));
    }

    /** Counts the values of each key. */
    public PairStream<K, Long> countByKey() {
        return aggregateByKey(new Count<>());
    }

    /** Combines the values of each key, two at a time. */
    public PairStream<K, V> reduceByKey(Reducer<V> reducer) {
        return aggregateByKey(new Functions.Reduce<>(reducer));
    }

    /** Collects the values of each key. Without a window it keeps them for good. */
    public PairStream<K, Iterable<V>> groupByKey() {
        return aggregateByKey(new Functions.Collect<V>());
    }

    /** Spreads the pairs by key, and collects the values of each key in each task's own windows. */
    public PairStream<K, Iterable<V>> groupByKeyAndWindow(Window<?, ?> window) {
        return repartition(node.parallelism()).window(window).groupByKey();
    }

    /** Spreads the pairs by key, and combines the values of each key in each task's own windows. */
    public PairStream<K, V> reduceByKeyAndWindow(Reducer<V> reducer, Window<?, ?> window) {
        return repartition(node.parallelism()).window(window).reduceByKey(reducer);
    }

    @Override
    public PairStream<K, V> peek(Consumer<? super Pair<K, V>> action) {
        return (PairStream<K, V>) super.peek(action);
    }

    @Override
    public PairStream<K, V> filter(Predicate<? super Pair<K, V>> predicate) {
        return (PairStream<K, V>) super.filter(predicate);
    }

    /** Pairs each value with each of the other stream's that has an equal key. */
    public <V1> PairStream<K, Pair<V, V1>> join(PairStream<K, V1> otherStream) {
        return join(otherStream, new PairValueJoiner<>());
    }

    /** A {@link #join(PairStream)} whose results a function makes. */
    public <R, V1> PairStream<K, R> join(
            PairStream<K, V1> otherStream, ValueJoiner<? super V, ? super V1, ? extends R> valueJoiner) {
        return rows(otherStream, new Functions.Rows<K, V, V1, R>(valueJoiner, false, false));
    }

    /** A {@link #join(PairStream)} that also pairs this stream's unmatched values with null. */
    public <V1> PairStream<K, Pair<V, V1>> leftOuterJoin(PairStream<K, V1> otherStream) {
        return leftOuterJoin(otherStream, new PairValueJoiner<>());
    }

    /** A {@link #leftOuterJoin(PairStream)} whose results a function makes. */
    public <R, V1> PairStream<K, R> leftOuterJoin(
            PairStream<K, V1> otherStream, ValueJoiner<? super V, ? super V1, ? extends R> valueJoiner) {
        return rows(otherStream, new Functions.Rows<K, V, V1, R>(valueJoiner, true, false));
    }

    /** A {@link #join(PairStream)} that also pairs null with the other stream's unmatched values. */
    public <V1> PairStream<K, Pair<V, V1>> rightOuterJoin(PairStream<K, V1> otherStream) {
        return rightOuterJoin(otherStream, new PairValueJoiner<>());
    }

    /** A {@link #rightOuterJoin(PairStream)} whose results a function makes. */
    public <R, V1> PairStream<K, R> rightOuterJoin(
            PairStream<K, V1> otherStream, ValueJoiner<? super V, ? super V1, ? extends R> valueJoiner) {
        return rows(otherStream, new Functions.Rows<K, V, V1, R>(valueJoiner, false, true));
    }

    /** A {@link #join(PairStream)} that also keeps the unmatched values of both streams. */
    public <V1> PairStream<K, Pair<V, V1>> fullOuterJoin(PairStream<K, V1> otherStream) {
        return fullOuterJoin(otherStream, new PairValueJoiner<>());
    }

    /** A {@link #fullOuterJoin(PairStream)} whose results a function makes. */
    public <R, V1> PairStream<K, R> fullOuterJoin(
            PairStream<K, V1> otherStream, ValueJoiner<? super V, ? super V1, ? extends R> valueJoiner) {
        return rows(otherStream, new Functions.Rows<K, V, V1, R>(valueJoiner, true, true));
    }

    /** Each key, with its values in this stream and its values in the other. */
    public <V1> PairStream<K, Pair<Iterable<V>, Iterable<V1>>> coGroupByKey(PairStream<K, V1> otherStream) {
        return pairs(match(otherStream, false));
    }

    @Override
    public PairStream<K, V> window(Window<?, ?> window) {
        return (PairStream<K, V>) super.window(window);
    }

    /** The same pairs, spread over this many tasks by their keys. */
    @Override
    public PairStream<K, V> repartition(int parallelism) {
        return (PairStream<K, V>) partitionBy(KEY, parallelism);
    }

    @Override
    @SuppressWarnings("unchecked") // Storm's signature has generic arrays.
    public PairStream<K, V>[] branch(Predicate<? super Pair<K, V>>... predicates) {
        return (PairStream<K, V>[]) Arrays.stream(super.branch(predicates)).toArray(PairStream<?, ?>[]::new);
    }

    /** Keeps state for each key with {@link StateUpdater#of}. */
    public <R> StreamState<K, R> updateStateByKey(
            R initialValue, BiFunction<? super R, ? super V, ? extends R> stateUpdateFn) {
        return updateStateByKey(StateUpdater.<V, R>of(initialValue, stateUpdateFn));
    }

    /** Folds each value into the checkpointed state of its key. A window's scope ends here. */
    public <R> StreamState<K, R> updateStateByKey(StateUpdater<? super V, ? extends R> stateUpdater) {
        return new StreamState<>(pairs(then(new Action.Update(stateUpdater), Form.PAIR, node.parallelism())));
    }

    private <R> PairStream<K, R> rows(PairStream<K, ?> other, Functions.Rows<K, V, ?, R> rows) {
        return pairs(pairs(match(other, true)).each(() -> new Steps.Expand(rows), Effect.KEEPS_KEYS, Form.PAIR));
    }

    private Node match(PairStream<K, ?> other, boolean forJoin) {
        return streamBuilder.add(new Action.Match(forJoin), List.of(node, other.node), Form.PAIR, node.parallelism());
    }

    @Override
    Form form() {
        return Form.PAIR;
    }

    @Override
    PairStream<K, V> alike(Node next) {
        return pairs(next);
    }
}
