package org.apache.storm.trident.fluent;

import io.gale.trident.aggregate.Folding;
import io.gale.trident.aggregate.MapUpdater;
import io.gale.trident.aggregate.Scope;
import io.gale.trident.row.Rows;
import org.apache.storm.trident.Stream;
import org.apache.storm.trident.TridentState;
import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.operation.CombinerAggregator;
import org.apache.storm.trident.operation.Function;
import org.apache.storm.trident.operation.ReducerAggregator;
import org.apache.storm.trident.state.QueryFunction;
import org.apache.storm.trident.state.StateFactory;
import org.apache.storm.trident.state.StateSpec;
import org.apache.storm.trident.state.map.MapState;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** A stream whose next aggregation, query or join works key by key. An aggregation's output starts with the key. */
@SuppressWarnings("rawtypes") // Storm's signature
public class GroupedStream implements IAggregatableStream {
    private final Stream stream;
    private final Fields key;

    /** Groups a stream by some of its fields. */
    public GroupedStream(Stream stream, Fields groupFields) {
        this.stream = stream;
        this.key = groupFields;
    }

    /** Names the operations that follow. */
    public GroupedStream name(String name) {
        return new GroupedStream(stream.name(name), key);
    }

    /** The fields of the key. */
    public Fields getGroupFields() {
        return key;
    }

    @Override
    public Fields getOutputFields() {
        return stream.getOutputFields();
    }

    @Override
    public Stream toStream() {
        return stream;
    }

    @Override
    public IAggregatableStream each(Fields inputFields, Function function, Fields functionFields) {
        return new GroupedStream(stream.each(inputFields, function, functionFields), key);
    }

    @Override
    public IAggregatableStream partitionAggregate(Fields inputFields, Aggregator agg, Fields functionFields) {
        return new GroupedStream(
                chainedAgg()
                        .partitionAggregate(inputFields, agg, functionFields)
                        .chainEnd(),
                key);
    }

    /** Starts a chain of aggregators that run in one pass. */
    public ChainedAggregatorDeclarer chainedAgg() {
        return new ChainedAggregatorDeclarer(Scope.groups(stream, key));
    }

    /** Aggregates each key of each batch. */
    public Stream aggregate(Aggregator agg, Fields functionFields) {
        return aggregate(null, agg, functionFields);
    }

    /** Aggregates each key of each batch. */
    public Stream aggregate(@Nullable Fields inputFields, Aggregator agg, Fields functionFields) {
        return chainedAgg().aggregate(inputFields, agg, functionFields).chainEnd();
    }

    /** Combines each key of each batch. */
    public Stream aggregate(CombinerAggregator agg, Fields functionFields) {
        return aggregate(null, agg, functionFields);
    }

    /** Combines each key of each batch. */
    public Stream aggregate(@Nullable Fields inputFields, CombinerAggregator agg, Fields functionFields) {
        return chainedAgg().aggregate(inputFields, agg, functionFields).chainEnd();
    }

    /** Reduces each key of each batch. */
    public Stream aggregate(ReducerAggregator agg, Fields functionFields) {
        return aggregate(null, agg, functionFields);
    }

    /** Reduces each key of each batch. */
    public Stream aggregate(@Nullable Fields inputFields, ReducerAggregator agg, Fields functionFields) {
        return chainedAgg().aggregate(inputFields, agg, functionFields).chainEnd();
    }

    /** Combines each key across all batches, in a {@link MapState}. */
    public TridentState persistentAggregate(StateFactory stateFactory, CombinerAggregator agg, Fields functionFields) {
        return persistentAggregate(new StateSpec(stateFactory), agg, functionFields);
    }

    /** Combines each key across all batches, in a {@link MapState}. */
    public TridentState persistentAggregate(StateSpec spec, CombinerAggregator agg, Fields functionFields) {
        return persistentAggregate(spec, null, agg, functionFields);
    }

    /** Combines each key across all batches, in a {@link MapState}. */
    public TridentState persistentAggregate(
            StateFactory stateFactory, Fields inputFields, CombinerAggregator agg, Fields functionFields) {
        return persistentAggregate(new StateSpec(stateFactory), inputFields, agg, functionFields);
    }

    /** Combines each key across all batches, in a {@link MapState}. */
    public TridentState persistentAggregate(
            StateSpec spec, @Nullable Fields inputFields, CombinerAggregator agg, Fields functionFields) {
        return persist(
                aggregate(inputFields, agg, functionFields), spec, functionFields, Folding.of(agg), functionFields);
    }

    /** Reduces each key across all batches, in a {@link MapState}. */
    public TridentState persistentAggregate(StateFactory stateFactory, ReducerAggregator agg, Fields functionFields) {
        return persistentAggregate(new StateSpec(stateFactory), agg, functionFields);
    }

    /** Reduces each key across all batches, in a {@link MapState}. */
    public TridentState persistentAggregate(StateSpec spec, ReducerAggregator agg, Fields functionFields) {
        return persistentAggregate(spec, null, agg, functionFields);
    }

    /** Reduces each key across all batches, in a {@link MapState}. */
    public TridentState persistentAggregate(
            StateFactory stateFactory, Fields inputFields, ReducerAggregator agg, Fields functionFields) {
        return persistentAggregate(new StateSpec(stateFactory), inputFields, agg, functionFields);
    }

    /** Reduces each key across all batches, in a {@link MapState}. */
    public TridentState persistentAggregate(
            StateSpec spec, @Nullable Fields inputFields, ReducerAggregator agg, Fields functionFields) {
        return persist(
                stream.partitionBy(key),
                spec,
                Rows.orNone(inputFields),
                Folding.of(agg, functionFields),
                functionFields);
    }

    /** Sends each tuple to the partition of a state that has its key, and appends the answer. */
    public Stream stateQuery(
            TridentState state, @Nullable Fields inputFields, QueryFunction function, Fields functionFields) {
        return stream.partitionBy(key).stateQuery(state, inputFields, function, functionFields);
    }

    /** Does the same for a query of no fields. */
    public Stream stateQuery(TridentState state, QueryFunction function, Fields functionFields) {
        return stateQuery(state, null, function, functionFields);
    }

    private TridentState persist(Stream byKey, StateSpec spec, Fields input, Folding folding, Fields output) {
        return byKey.partitionPersist(
                spec, Rows.union(key, input), new MapUpdater(folding, key, input), Rows.concat(key, output));
    }
}
