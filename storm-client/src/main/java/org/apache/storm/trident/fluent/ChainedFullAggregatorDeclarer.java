package org.apache.storm.trident.fluent;

import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.operation.CombinerAggregator;
import org.apache.storm.trident.operation.ReducerAggregator;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** A chain of aggregators over each whole batch, or each key of it. If all are combiners, they run before the network too. */
@SuppressWarnings("rawtypes") // Storm's signature
public interface ChainedFullAggregatorDeclarer extends IChainedAggregatorDeclarer {
    /** Adds an aggregator of no fields. */
    ChainedFullAggregatorDeclarer aggregate(Aggregator agg, Fields functionFields);

    /** Adds an aggregator. */
    ChainedFullAggregatorDeclarer aggregate(@Nullable Fields inputFields, Aggregator agg, Fields functionFields);

    /** Adds a combiner of no fields. */
    ChainedFullAggregatorDeclarer aggregate(CombinerAggregator agg, Fields functionFields);

    /** Adds a combiner. */
    ChainedFullAggregatorDeclarer aggregate(
            @Nullable Fields inputFields, CombinerAggregator agg, Fields functionFields);

    /** Adds a reducer of no fields. */
    ChainedFullAggregatorDeclarer aggregate(ReducerAggregator agg, Fields functionFields);

    /** Adds a reducer. */
    ChainedFullAggregatorDeclarer aggregate(@Nullable Fields inputFields, ReducerAggregator agg, Fields functionFields);
}
