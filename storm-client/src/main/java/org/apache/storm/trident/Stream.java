package org.apache.storm.trident;

import io.gale.trident.aggregate.Aggregation;
import io.gale.trident.aggregate.Folding;
import io.gale.trident.aggregate.Scope;
import io.gale.trident.aggregate.SnapshotUpdater;
import io.gale.trident.operator.Aggregate;
import io.gale.trident.operator.Each;
import io.gale.trident.operator.Expand;
import io.gale.trident.operator.Keep;
import io.gale.trident.operator.Operator;
import io.gale.trident.operator.Peek;
import io.gale.trident.operator.Persist;
import io.gale.trident.operator.Project;
import io.gale.trident.operator.Query;
import io.gale.trident.operator.Replace;
import io.gale.trident.operator.Window;
import io.gale.trident.plan.Graph;
import io.gale.trident.plan.Partitioning;
import io.gale.trident.plan.Tap;
import io.gale.trident.row.Rows;
import io.gale.trident.row.Selection;
import java.util.Comparator;
import java.util.List;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NullStruct;
import org.apache.storm.generated.SharedMemory;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.topology.ResourceDeclarer;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.trident.fluent.ChainedAggregatorDeclarer;
import org.apache.storm.trident.fluent.GroupedStream;
import org.apache.storm.trident.fluent.IAggregatableStream;
import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.operation.Assembly;
import org.apache.storm.trident.operation.CombinerAggregator;
import org.apache.storm.trident.operation.Consumer;
import org.apache.storm.trident.operation.Filter;
import org.apache.storm.trident.operation.FlatMapFunction;
import org.apache.storm.trident.operation.Function;
import org.apache.storm.trident.operation.MapFunction;
import org.apache.storm.trident.operation.ReducerAggregator;
import org.apache.storm.trident.operation.builtin.Max;
import org.apache.storm.trident.operation.builtin.MaxWithComparator;
import org.apache.storm.trident.operation.builtin.Min;
import org.apache.storm.trident.operation.builtin.MinWithComparator;
import org.apache.storm.trident.state.QueryFunction;
import org.apache.storm.trident.state.StateFactory;
import org.apache.storm.trident.state.StateSpec;
import org.apache.storm.trident.state.StateUpdater;
import org.apache.storm.trident.state.snapshot.Snapshottable;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.trident.windowing.InMemoryWindowsStoreFactory;
import org.apache.storm.trident.windowing.WindowsStoreFactory;
import org.apache.storm.trident.windowing.config.SlidingCountWindow;
import org.apache.storm.trident.windowing.config.SlidingDurationWindow;
import org.apache.storm.trident.windowing.config.TumblingCountWindow;
import org.apache.storm.trident.windowing.config.TumblingDurationWindow;
import org.apache.storm.trident.windowing.config.WindowConfig;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Batches of tuples, each split into partitions. An operation returns a new stream and leaves this one as it is, so a
 * stream can branch. Operations that no repartitioning separates run fused in one bolt.
 *
 * <p>An operation sees only the input fields that it names, and none if it names none. An unknown field, or a new one
 * whose name is taken, is an {@link IllegalArgumentException}.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
public class Stream implements IAggregatableStream, ResourceDeclarer<Stream> {
    final Tap tap;
    private final Graph graph;
    private final @Nullable String name;

    Stream(Graph graph, Tap tap, @Nullable String name) {
        this.graph = graph;
        this.tap = tap;
        this.name = name;
    }

    /** Names the operations that follow. The id of a bolt ends with the names of its operations. */
    public Stream name(String name) {
        if (name != null) {
            graph.named(tap.node(), name);
        }
        return new Stream(graph, tap, name);
    }

    /** The name in force, if any. */
    public @Nullable String getName() {
        return name;
    }

    @Override
    public Fields getOutputFields() {
        return tap.fields();
    }

    @Override
    public Stream toStream() {
        return this;
    }

    /**
     * Asks for so many tasks for the last operation, and so for all back to the last repartitioning. The largest hint
     * among them counts. Directly after a repartitioning it has no effect.
     */
    public Stream parallelismHint(int hint) {
        if (tap.partitioning() == null) {
            tap.node().setParallelismHint(hint);
        }
        return this;
    }

    @Override
    public Stream setCPULoad(Number load) {
        tap.node().resources().setCPULoad(load);
        return this;
    }

    @Override
    public Stream setMemoryLoad(Number onHeap) {
        tap.node().resources().setMemoryLoad(onHeap);
        return this;
    }

    @Override
    public Stream setMemoryLoad(Number onHeap, Number offHeap) {
        tap.node().resources().setMemoryLoad(onHeap, offHeap);
        return this;
    }

    @Override
    public Stream addSharedMemory(SharedMemory request) {
        tap.node().resources().addSharedMemory(request);
        return this;
    }

    /** Adds a reusable run of operations. */
    public Stream applyAssembly(Assembly assembly) {
        return assembly.apply(this);
    }

    /** Keeps these fields, in this order. */
    public Stream project(Fields keepFields) {
        return then(new Project(List.of(select(keepFields))), keepFields);
    }

    @Override
    public Stream each(@Nullable Fields inputFields, Function function, Fields functionFields) {
        Fields output = Rows.concat(getOutputFields(), functionFields);
        return then(new Each(select(inputFields), function, output), output);
    }

    /** Appends to each tuple what a function of no fields emits. */
    public Stream each(Function function, Fields functionFields) {
        return each(null, function, functionFields);
    }

    /** Keeps the tuples that pass a filter of some fields. */
    public Stream each(Fields inputFields, Filter filter) {
        return then(new Keep(select(inputFields), filter), getOutputFields());
    }

    /** Keeps the tuples that pass a filter of all fields. */
    public Stream filter(Filter filter) {
        return each(getOutputFields(), filter);
    }

    /** Keeps the tuples that pass a filter of some fields. */
    public Stream filter(Fields inputFields, Filter filter) {
        return each(inputFields, filter);
    }

    /** Replaces each tuple with another of the same fields. */
    public Stream map(MapFunction function) {
        return map(function, getOutputFields());
    }

    /** Replaces each tuple with one of new fields. */
    public Stream map(MapFunction function, Fields outputFields) {
        return then(new Replace(selectAll(), function, outputFields), outputFields);
    }

    /** Replaces each tuple with any number of the same fields. */
    public Stream flatMap(FlatMapFunction function) {
        return flatMap(function, getOutputFields());
    }

    /** Replaces each tuple with any number of new fields. */
    public Stream flatMap(FlatMapFunction function, Fields outputFields) {
        return then(new Expand(selectAll(), function, outputFields), outputFields);
    }

    /** Shows each tuple to an action, also those of a batch that later fails. */
    public Stream peek(Consumer action) {
        return then(new Peek(selectAll(), action), getOutputFields());
    }

    /** Has the next aggregation, query or join work key by key. */
    public GroupedStream groupBy(Fields fields) {
        return new GroupedStream(this, select(fields).fields());
    }

    /** Sends tuples with equal values in these fields to the same partition. */
    public Stream partitionBy(Fields fields) {
        return partition(Grouping.fields(select(fields).fields().toList()));
    }

    /** Repartitions by a grouping of your own. The values that it sees start with a Long that names the batch. */
    public Stream partition(CustomStreamGrouping partitioner) {
        return partition(Grouping.custom_serialized(Utils.javaSerialize(partitioner)));
    }

    /** Repartitions by any grouping but the direct one. */
    public Stream partition(Grouping grouping) {
        return repartition(Partitioning.of(grouping));
    }

    /** Spreads tuples over all partitions. */
    public Stream shuffle() {
        return partition(Grouping.shuffle(new NullStruct()));
    }

    /** Spreads tuples over the partitions in the same worker, or over all if it has none. */
    public Stream localOrShuffle() {
        return partition(Grouping.local_or_shuffle(new NullStruct()));
    }

    /** Sends all tuples to the first partition. */
    public Stream global() {
        return partition(Grouping.fields(List.of()));
    }

    /** Sends all tuples of a batch to one partition, which differs from batch to batch. */
    public Stream batchGlobal() {
        return repartition(Partitioning.BY_BATCH);
    }

    /** Sends each tuple to every partition. */
    public Stream broadcast() {
        return partition(Grouping.all(new NullStruct()));
    }

    /** Keeps the partitions as they are, but runs what follows in another bolt. */
    public Stream identityPartition() {
        return repartition(Partitioning.IDENTITY);
    }

    @Override
    public Stream partitionAggregate(@Nullable Fields inputFields, Aggregator agg, Fields functionFields) {
        return then(new Aggregate<>(select(inputFields), agg, functionFields), functionFields);
    }

    /** Aggregates each partition of each batch, even an empty one. */
    public Stream partitionAggregate(Aggregator agg, Fields functionFields) {
        return partitionAggregate(null, agg, functionFields);
    }

    /** Combines each partition of each batch, even an empty one. */
    public Stream partitionAggregate(CombinerAggregator agg, Fields functionFields) {
        return partitionAggregate(null, agg, functionFields);
    }

    /** Combines each partition of each batch, even an empty one. */
    public Stream partitionAggregate(@Nullable Fields inputFields, CombinerAggregator agg, Fields functionFields) {
        return chainedAgg().partitionAggregate(inputFields, agg, functionFields).chainEnd();
    }

    /** Reduces each partition of each batch, even an empty one. */
    public Stream partitionAggregate(ReducerAggregator agg, Fields functionFields) {
        return partitionAggregate(null, agg, functionFields);
    }

    /** Reduces each partition of each batch, even an empty one. */
    public Stream partitionAggregate(@Nullable Fields inputFields, ReducerAggregator agg, Fields functionFields) {
        return chainedAgg().partitionAggregate(inputFields, agg, functionFields).chainEnd();
    }

    /** Aggregates each whole batch, even an empty one. */
    public Stream aggregate(Aggregator agg, Fields functionFields) {
        return aggregate(null, agg, functionFields);
    }

    /** Aggregates each whole batch, even an empty one. */
    public Stream aggregate(@Nullable Fields inputFields, Aggregator agg, Fields functionFields) {
        return chainedAgg().aggregate(inputFields, agg, functionFields).chainEnd();
    }

    /** Combines each whole batch, even an empty one. */
    public Stream aggregate(CombinerAggregator agg, Fields functionFields) {
        return aggregate(null, agg, functionFields);
    }

    /** Combines each whole batch, even an empty one. */
    public Stream aggregate(@Nullable Fields inputFields, CombinerAggregator agg, Fields functionFields) {
        return chainedAgg().aggregate(inputFields, agg, functionFields).chainEnd();
    }

    /** Reduces each whole batch, even an empty one. */
    public Stream aggregate(ReducerAggregator agg, Fields functionFields) {
        return aggregate(null, agg, functionFields);
    }

    /** Reduces each whole batch, even an empty one. */
    public Stream aggregate(@Nullable Fields inputFields, ReducerAggregator agg, Fields functionFields) {
        return chainedAgg().aggregate(inputFields, agg, functionFields).chainEnd();
    }

    /** Starts a chain of aggregators that run in one pass. */
    public ChainedAggregatorDeclarer chainedAgg() {
        return new ChainedAggregatorDeclarer(Scope.batch(this));
    }

    /** Keeps the tuple with the least value in a field, from each partition of each batch. */
    public Stream minBy(String inputFieldName) {
        return best(inputFieldName, new Min(inputFieldName));
    }

    /** Keeps the tuple with the least value in a field, from each partition of each batch. */
    public <T> Stream minBy(String inputFieldName, Comparator<T> comparator) {
        return best(inputFieldName, new MinWithComparator<>(inputFieldName, comparator));
    }

    /** Keeps the least tuple of each partition of each batch. */
    public Stream min(Comparator<TridentTuple> comparator) {
        return best(null, new MinWithComparator<>(comparator));
    }

    /** Keeps the tuple with the greatest value in a field, from each partition of each batch. */
    public Stream maxBy(String inputFieldName) {
        return best(inputFieldName, new Max(inputFieldName));
    }

    /** Keeps the tuple with the greatest value in a field, from each partition of each batch. */
    public <T> Stream maxBy(String inputFieldName, Comparator<T> comparator) {
        return best(inputFieldName, new MaxWithComparator<>(inputFieldName, comparator));
    }

    /** Keeps the greatest tuple of each partition of each batch. */
    public Stream max(Comparator<TridentTuple> comparator) {
        return best(null, new MaxWithComparator<>(comparator));
    }

    /** Aggregates every so many tuples of each partition, across batches. */
    public Stream tumblingWindow(
            int windowCount,
            WindowsStoreFactory windowStoreFactory,
            Fields inputFields,
            Aggregator aggregator,
            Fields functionFields) {
        return window(TumblingCountWindow.of(windowCount), windowStoreFactory, inputFields, aggregator, functionFields);
    }

    /** Aggregates what each partition commits in each stretch of time. */
    public Stream tumblingWindow(
            BaseWindowedBolt.Duration windowDuration,
            WindowsStoreFactory windowStoreFactory,
            Fields inputFields,
            Aggregator aggregator,
            Fields functionFields) {
        return window(
                TumblingDurationWindow.of(windowDuration), windowStoreFactory, inputFields, aggregator, functionFields);
    }

    /** Aggregates the last so many tuples of each partition, at every slide. */
    public Stream slidingWindow(
            int windowCount,
            int slideCount,
            WindowsStoreFactory windowStoreFactory,
            Fields inputFields,
            Aggregator aggregator,
            Fields functionFields) {
        return window(
                SlidingCountWindow.of(windowCount, slideCount),
                windowStoreFactory,
                inputFields,
                aggregator,
                functionFields);
    }

    /** Aggregates what each partition committed in the last stretch of time, at every slide. */
    public Stream slidingWindow(
            BaseWindowedBolt.Duration windowDuration,
            BaseWindowedBolt.Duration slidingInterval,
            WindowsStoreFactory windowStoreFactory,
            Fields inputFields,
            Aggregator aggregator,
            Fields functionFields) {
        return window(
                SlidingDurationWindow.of(windowDuration, slidingInterval),
                windowStoreFactory,
                inputFields,
                aggregator,
                functionFields);
    }

    /** Aggregates windows that are kept in memory, and lost with their task. */
    public Stream window(WindowConfig windowConfig, Fields inputFields, Aggregator aggregator, Fields functionFields) {
        return window(windowConfig, new InMemoryWindowsStoreFactory(), inputFields, aggregator, functionFields);
    }

    /** Aggregates windows across batches. Tuples enter a window, and results leave it, as batches commit. */
    public Stream window(
            WindowConfig windowConfig,
            WindowsStoreFactory windowStoreFactory,
            Fields inputFields,
            Aggregator aggregator,
            Fields functionFields) {
        return then(
                new Window<>(
                        graph.uniqueName(Window.NAME_PREFIX),
                        windowConfig,
                        windowStoreFactory,
                        select(inputFields),
                        aggregator,
                        functionFields),
                functionFields);
    }

    /** Appends to each tuple what its own partition of a state answers. Repartition first, as the state's writer did. */
    public Stream stateQuery(
            TridentState state, @Nullable Fields inputFields, QueryFunction function, Fields functionFields) {
        Selection input = select(inputFields);
        Fields output = Rows.concat(getOutputFields(), functionFields);
        return new Stream(
                graph,
                graph.query(state.node, ref -> new Query<>(ref, input, function, output), output, tap, name)
                        .output(),
                name);
    }

    /** Appends to each tuple what its own partition of a state answers to a query of no fields. */
    public Stream stateQuery(TridentState state, QueryFunction function, Fields functionFields) {
        return stateQuery(state, null, function, functionFields);
    }

    /** Commits each partition of each batch to a partition of a state. The updater emits the function's fields. */
    public TridentState partitionPersist(
            StateSpec stateSpec, @Nullable Fields inputFields, StateUpdater updater, Fields functionFields) {
        Selection input = select(inputFields);
        return new TridentState(
                graph,
                graph.state(
                        stateSpec,
                        ref -> new Persist<>(ref, input, updater, functionFields),
                        functionFields,
                        tap,
                        name));
    }

    /** Commits each partition of each batch to a partition of a state. The updater emits the function's fields. */
    public TridentState partitionPersist(
            StateFactory stateFactory, Fields inputFields, StateUpdater updater, Fields functionFields) {
        return partitionPersist(new StateSpec(stateFactory), inputFields, updater, functionFields);
    }

    /** Commits each partition of each batch to a partition of a state. */
    public TridentState partitionPersist(StateFactory stateFactory, Fields inputFields, StateUpdater updater) {
        return partitionPersist(stateFactory, inputFields, updater, new Fields());
    }

    /** Commits each partition of each batch to a partition of a state. */
    public TridentState partitionPersist(StateSpec stateSpec, Fields inputFields, StateUpdater updater) {
        return partitionPersist(stateSpec, inputFields, updater, new Fields());
    }

    /** Commits tuples of no fields. The updater emits the function's fields. */
    public TridentState partitionPersist(StateFactory stateFactory, StateUpdater updater, Fields functionFields) {
        return partitionPersist(new StateSpec(stateFactory), updater, functionFields);
    }

    /** Commits tuples of no fields. The updater emits the function's fields. */
    public TridentState partitionPersist(StateSpec stateSpec, StateUpdater updater, Fields functionFields) {
        return partitionPersist(stateSpec, null, updater, functionFields);
    }

    /** Commits tuples of no fields. */
    public TridentState partitionPersist(StateFactory stateFactory, StateUpdater updater) {
        return partitionPersist(stateFactory, updater, new Fields());
    }

    /** Commits tuples of no fields. */
    public TridentState partitionPersist(StateSpec stateSpec, StateUpdater updater) {
        return partitionPersist(stateSpec, updater, new Fields());
    }

    /** Combines all batches into one value, in a {@link Snapshottable} state. */
    public TridentState persistentAggregate(StateFactory stateFactory, CombinerAggregator agg, Fields functionFields) {
        return persistentAggregate(new StateSpec(stateFactory), agg, functionFields);
    }

    /** Combines all batches into one value, in a {@link Snapshottable} state. */
    public TridentState persistentAggregate(StateSpec spec, CombinerAggregator agg, Fields functionFields) {
        return persistentAggregate(spec, null, agg, functionFields);
    }

    /** Combines all batches into one value, in a {@link Snapshottable} state. */
    public TridentState persistentAggregate(
            StateFactory stateFactory, Fields inputFields, CombinerAggregator agg, Fields functionFields) {
        return persistentAggregate(new StateSpec(stateFactory), inputFields, agg, functionFields);
    }

    /** Combines all batches into one value, in a {@link Snapshottable} state. */
    public TridentState persistentAggregate(
            StateSpec spec, @Nullable Fields inputFields, CombinerAggregator agg, Fields functionFields) {
        return Scope.global(this)
                .aggregate(List.of(Aggregation.of(inputFields, agg, functionFields)))
                .partitionPersist(spec, functionFields, new SnapshotUpdater(Folding.of(agg)), functionFields);
    }

    /** Reduces all batches to one value, in a {@link Snapshottable} state. */
    public TridentState persistentAggregate(StateFactory stateFactory, ReducerAggregator agg, Fields functionFields) {
        return persistentAggregate(new StateSpec(stateFactory), agg, functionFields);
    }

    /** Reduces all batches to one value, in a {@link Snapshottable} state. */
    public TridentState persistentAggregate(StateSpec spec, ReducerAggregator agg, Fields functionFields) {
        return persistentAggregate(spec, null, agg, functionFields);
    }

    /** Reduces all batches to one value, in a {@link Snapshottable} state. */
    public TridentState persistentAggregate(
            StateFactory stateFactory, Fields inputFields, ReducerAggregator agg, Fields functionFields) {
        return persistentAggregate(new StateSpec(stateFactory), inputFields, agg, functionFields);
    }

    /** Reduces all batches to one value, in a {@link Snapshottable} state. */
    public TridentState persistentAggregate(
            StateSpec spec, @Nullable Fields inputFields, ReducerAggregator agg, Fields functionFields) {
        return global().partitionPersist(
                        spec, inputFields, new SnapshotUpdater(Folding.of(agg, functionFields)), functionFields);
    }

    private Stream best(@Nullable String field, Aggregator<?> aggregator) {
        if (field != null) {
            select(new Fields(field));
        }
        return partitionAggregate(getOutputFields(), aggregator, getOutputFields());
    }

    /** Two repartitionings in a row need a bolt between them. */
    private Stream repartition(Partitioning partitioning) {
        Stream settled = tap.partitioning() == null ? this : project(getOutputFields());
        return new Stream(graph, new Tap(settled.tap.node(), partitioning), name);
    }

    private Stream then(Operator operator, Fields output) {
        return new Stream(
                graph, graph.work(operator, output, List.of(tap), name).output(), name);
    }

    private Selection select(@Nullable Fields fields) {
        return new Selection(getOutputFields(), fields);
    }

    private Selection selectAll() {
        return Selection.all(getOutputFields());
    }
}
