package org.apache.storm.trident.fluent;

import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.operation.CombinerAggregator;
import org.apache.storm.trident.operation.ReducerAggregator;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** A chain of aggregators within each partition. */
@SuppressWarnings("rawtypes") // Storm's signature
public interface ChainedPartitionAggregatorDeclarer extends IChainedAggregatorDeclarer {
    /** Adds an aggregator of no fields. */
    ChainedPartitionAggregatorDeclarer partitionAggregate(Aggregator agg, Fields functionFields);

    /** Adds an aggregator. */
    ChainedPartitionAggregatorDeclarer partitionAggregate(
            @Nullable Fields inputFields, Aggregator agg, Fields functionFields);

    /** Adds a combiner of no fields. */
    ChainedPartitionAggregatorDeclarer partitionAggregate(CombinerAggregator agg, Fields functionFields);

    /** Adds a combiner. */
    ChainedPartitionAggregatorDeclarer partitionAggregate(
            @Nullable Fields inputFields, CombinerAggregator agg, Fields functionFields);

    /** Adds a reducer of no fields. */
    ChainedPartitionAggregatorDeclarer partitionAggregate(ReducerAggregator agg, Fields functionFields);

    /** Adds a reducer. */
    ChainedPartitionAggregatorDeclarer partitionAggregate(
            @Nullable Fields inputFields, ReducerAggregator agg, Fields functionFields);
}
