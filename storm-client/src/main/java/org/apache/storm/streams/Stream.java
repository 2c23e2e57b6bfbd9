package org.apache.storm.streams;

import io.gale.streams.plan.Action;
import io.gale.streams.plan.Action.Effect;
import io.gale.streams.plan.Node;
import io.gale.streams.run.Form;
import io.gale.streams.run.Functions;
import io.gale.streams.run.Step;
import io.gale.streams.run.Steps;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.storm.streams.operations.BiFunction;
import org.apache.storm.streams.operations.CombinerAggregator;
import org.apache.storm.streams.operations.Consumer;
import org.apache.storm.streams.operations.FlatMapFunction;
import org.apache.storm.streams.operations.Function;
import org.apache.storm.streams.operations.PairFlatMapFunction;
import org.apache.storm.streams.operations.PairFunction;
import org.apache.storm.streams.operations.Predicate;
import org.apache.storm.streams.operations.PrintConsumer;
import org.apache.storm.streams.operations.Reducer;
import org.apache.storm.streams.operations.aggregators.Count;
import org.apache.storm.streams.windowing.Window;
import org.apache.storm.topology.IBasicBolt;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.tuple.Fields;

/**
 * Values that flow through a topology. An operation returns a new stream, and any number of them may read one stream.
 * After {@link #window}, an aggregation gives one result for each window; otherwise it gives the result so far after
 * each value.
 */
public class Stream<T> {
    protected static final Fields KEY = new Fields(Form.KEY_FIELD);
    protected static final Fields VALUE = new Fields(Form.VALUE_FIELD);
    protected static final Fields KEY_VALUE = new Fields(Form.PAIR.fields());

    protected final StreamBuilder streamBuilder;
    /** Names this stream, uniquely in its topology. */
    protected final String stream;

    final Node node;

    Stream(StreamBuilder streamBuilder, Node node) {
        this.streamBuilder = streamBuilder;
        this.node = node;
        stream = node.stream();
    }

    /** The values that pass a test. */
    public Stream<T> filter(Predicate<? super T> predicate) {
        return alike(each(() -> new Steps.Filter(predicate), Effect.KEEPS_KEYS, form()));
    }

    /** What a function makes of each value. */
    public <R> Stream<R> map(Function<? super T, ? extends R> function) {
        return values(each(() -> new Steps.Transform(function), Effect.REPLACES, Form.VALUE));
    }

    /** The key and value that a function makes of each value. */
    public <K, V> PairStream<K, V> mapToPair(PairFunction<? super T, ? extends K, ? extends V> function) {
        return pairs(each(() -> new Steps.Transform(function), Effect.REPLACES, Form.PAIR));
    }

    /** All that a function makes of each value. */
    public <R> Stream<R> flatMap(FlatMapFunction<? super T, ? extends R> function) {
        return values(each(() -> new Steps.Expand(function), Effect.REPLACES, Form.VALUE));
    }

    /** All keys and values that a function makes of each value. */
    public <K, V> PairStream<K, V> flatMapToPair(PairFlatMapFunction<? super T, ? extends K, ? extends V> function) {
        return pairs(each(() -> new Steps.Expand(function), Effect.REPLACES, Form.PAIR));
    }

    /** The same values, a window at a time. A value that is in several windows passes once for each. */
    public Stream<T> window(Window<?, ?> window) {
        return alike(then(new Action.Cut(window), form(), node.parallelism()));
    }

    /** Does something with each value. */
    public void forEach(Consumer<? super T> action) {
        peek(action);
    }

    /** The same values, with something done to each on the way. */
    public Stream<T> peek(Consumer<? super T> action) {
        return alike(each(() -> new Steps.Peek(action), Effect.OBSERVES, form()));
    }

    /** Aggregates the values of all tasks. The result has a parallelism of 1. */
    public <A, R> Stream<R> aggregate(CombinerAggregator<? super T, A, ? extends R> aggregator) {
        return values(then(new Action.Aggregate(aggregator, false), Form.VALUE, 1));
    }

    /** Aggregates with {@link CombinerAggregator#of}. */
    public <R> Stream<R> aggregate(
            R initialValue,
            BiFunction<? super R, ? super T, ? extends R> accumulator,
            BiFunction<? super R, ? super R, ? extends R> combiner) {
        return aggregate(CombinerAggregator.<T, R>of(initialValue, accumulator, combiner));
    }

    /** Counts the values of all tasks. */
    public Stream<Long> count() {
        return aggregate(new Count<>());
    }

    /** Combines the values of all tasks, two at a time. */
    public Stream<T> reduce(Reducer<T> reducer) {
        return aggregate(new Functions.Reduce<>(reducer));
    }

    /** The same values, shuffled over this many tasks. */
    public Stream<T> repartition(int parallelism) {
        return partitionBy(new Fields(), parallelism);
    }

    /** One stream for each test. A value goes to that of the first test that it passes, or is dropped. */
    @SuppressWarnings("unchecked") // Storm's signature has generic arrays.
    public Stream<T>[] branch(Predicate<? super T>... predicates) {
        List<Predicate<? super T>> tests = List.of(predicates);
        Stream<T> chosen = values(each(() -> new Steps.Choose(tests), Effect.KEEPS_KEYS, Form.VALUE));
        return (Stream<T>[]) IntStream.range(0, tests.size())
                .mapToObj(branch -> alike(chosen.each(() -> new Steps.Pick(branch), Effect.KEEPS_KEYS, form())))
                .toArray(Stream<?>[]::new);
    }

    /** Prints each value on standard output, which on a cluster is the worker's log. */
    public void print() {
        forEach(new PrintConsumer<>());
    }

    /**
     * Feeds a bolt. It gets each value in the field {@code value}, each pair of a {@link PairStream} in {@code key} and
     * {@code value}, and a spout's tuples that no operation has touched as they are.
     */
    public void to(IRichBolt bolt) {
        to(bolt, 1);
    }

    /** Feeds a bolt that has this many tasks. */
    public void to(IRichBolt bolt, int parallelism) {
        then(new Action.Sink((builder, id) -> builder.setBolt(id, bolt, parallelism)), form(), parallelism);
    }

    /** Feeds a basic bolt, with the same fields as {@link #to(IRichBolt)}. */
    public void to(IBasicBolt bolt) {
        to(bolt, 1);
    }

    /** Feeds a basic bolt that has this many tasks. */
    public void to(IBasicBolt bolt, int parallelism) {
        then(new Action.Sink((builder, id) -> builder.setBolt(id, bolt, parallelism)), form(), parallelism);
    }

    /** Takes each value as a key, and pairs it with its state. A key that has no state gives nothing. */
    public <V> PairStream<T, V> stateQuery(StreamState<T, V> streamState) {
        Node state = streamState.toPairStream().node;
        streamBuilder.checkOwn(state);
        return pairs(then(new Action.Query(state), Form.PAIR, state.parallelism()));
    }

    /** The same values, spread over this many tasks: by key if the fields are {@link #KEY}, and otherwise evenly. */
    protected Stream<T> partitionBy(Fields fields, int parallelism) {
        return alike(then(new Action.Spread(fields.toList().equals(KEY.toList())), form(), parallelism));
    }

    Form form() {
        return Form.VALUE;
    }

    /** A stream of this one's kind. */
    Stream<T> alike(Node next) {
        return values(next);
    }

    final <R> Stream<R> values(Node next) {
        return new Stream<>(streamBuilder, next);
    }

    final <K, V> PairStream<K, V> pairs(Node next) {
        return new PairStream<>(streamBuilder, next);
    }

    final Node each(Supplier<Step> step, Effect effect, Form form) {
        return then(new Action.Each(step, effect), form, node.parallelism());
    }

    final Node then(Action action, Form form, int parallelism) {
        return streamBuilder.add(action, List.of(node), form, parallelism);
    }
}
