package org.apache.storm.trident.fluent;

import org.apache.storm.trident.Stream;
import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.operation.Function;
import org.apache.storm.tuple.Fields;

/** What a stream and a grouped stream have in common. */
public interface IAggregatableStream {
    /** Appends to each tuple what a function emits for it: once for each emit, and so not at all for none. */
    IAggregatableStream each(Fields inputFields, Function function, Fields functionFields);

    /** Aggregates each partition of each batch where it is. The output takes the place of the fields, but for a key. */
    @SuppressWarnings("rawtypes") // Storm's signature
    IAggregatableStream partitionAggregate(Fields inputFields, Aggregator agg, Fields functionFields);

    /** The stream, without any grouping. */
    Stream toStream();

    /** The fields of its tuples. */
    Fields getOutputFields();
}
