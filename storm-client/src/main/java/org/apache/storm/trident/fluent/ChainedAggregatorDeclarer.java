package org.apache.storm.trident.fluent;

import io.gale.trident.aggregate.Aggregation;
import io.gale.trident.aggregate.Scope;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.trident.Stream;
import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.operation.CombinerAggregator;
import org.apache.storm.trident.operation.ReducerAggregator;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Collects aggregators that are to run in one pass. */
@SuppressWarnings("rawtypes") // Storm's signature
public class ChainedAggregatorDeclarer implements ChainedFullAggregatorDeclarer, ChainedPartitionAggregatorDeclarer {
    private final Scope scope;
    private final List<Aggregation> chain = new ArrayList<>();
    private boolean inPlace;

    /** For a stream's {@code chainedAgg()}. */
    public ChainedAggregatorDeclarer(Scope scope) {
        this.scope = scope;
    }

    @Override
    public Stream chainEnd() {
        return inPlace ? scope.aggregateInPlace(chain) : scope.aggregate(chain);
    }

    @Override
    public ChainedFullAggregatorDeclarer aggregate(Aggregator agg, Fields functionFields) {
        return aggregate(null, agg, functionFields);
    }

    @Override
    public ChainedFullAggregatorDeclarer aggregate(
            @Nullable Fields inputFields, Aggregator agg, Fields functionFields) {
        return add(Aggregation.of(inputFields, agg, functionFields), false);
    }

    @Override
    public ChainedFullAggregatorDeclarer aggregate(CombinerAggregator agg, Fields functionFields) {
        return aggregate(null, agg, functionFields);
    }

    @Override
    public ChainedFullAggregatorDeclarer aggregate(
            @Nullable Fields inputFields, CombinerAggregator agg, Fields functionFields) {
        return add(Aggregation.of(inputFields, agg, functionFields), false);
    }

    @Override
    public ChainedFullAggregatorDeclarer aggregate(ReducerAggregator agg, Fields functionFields) {
        return aggregate(null, agg, functionFields);
    }

    @Override
    public ChainedFullAggregatorDeclarer aggregate(
            @Nullable Fields inputFields, ReducerAggregator agg, Fields functionFields) {
        return add(Aggregation.of(inputFields, agg, functionFields), false);
    }

    @Override
    public ChainedPartitionAggregatorDeclarer partitionAggregate(Aggregator agg, Fields functionFields) {
        return partitionAggregate(null, agg, functionFields);
    }

    @Override
    public ChainedPartitionAggregatorDeclarer partitionAggregate(
            @Nullable Fields inputFields, Aggregator agg, Fields functionFields) {
        return add(Aggregation.of(inputFields, agg, functionFields), true);
    }

    @Override
    public ChainedPartitionAggregatorDeclarer partitionAggregate(CombinerAggregator agg, Fields functionFields) {
        return partitionAggregate(null, agg, functionFields);
    }

    @Override
    public ChainedPartitionAggregatorDeclarer partitionAggregate(
            @Nullable Fields inputFields, CombinerAggregator agg, Fields functionFields) {
        return add(Aggregation.of(inputFields, agg, functionFields), true);
    }

    @Override
    public ChainedPartitionAggregatorDeclarer partitionAggregate(ReducerAggregator agg, Fields functionFields) {
        return partitionAggregate(null, agg, functionFields);
    }

    @Override
    public ChainedPartitionAggregatorDeclarer partitionAggregate(
            @Nullable Fields inputFields, ReducerAggregator agg, Fields functionFields) {
        return add(Aggregation.of(inputFields, agg, functionFields), true);
    }

    private ChainedAggregatorDeclarer add(Aggregation link, boolean withinPartitions) {
        chain.add(link);
        inPlace = withinPartitions;
        return this;
    }

    /** A repartitioning that brings together the tuples of one aggregation. */
    public interface AggregationPartition {
        /** Repartitions the stream. */
        Stream partition(Stream input);
    }
}
