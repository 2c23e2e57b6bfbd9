package io.gale.trident.aggregate;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.storm.trident.Stream;
import org.apache.storm.trident.fluent.ChainedAggregatorDeclarer.AggregationPartition;
import org.apache.storm.tuple.Fields;

/** What an aggregation covers, and so how a stream is brought together for it. Combiners do their part first. */
public final class Scope {
    private final Stream stream;
    private final AggregationPartition gather;
    private final UnaryOperator<Aggregation> inPlace;
    private final UnaryOperator<Aggregation> gathered;

    private Scope(
            Stream stream,
            AggregationPartition gather,
            UnaryOperator<Aggregation> inPlace,
            UnaryOperator<Aggregation> gathered) {
        this.stream = stream;
        this.gather = gather;
        this.inPlace = inPlace;
        this.gathered = gathered;
    }

    /** Each batch, in a partition that differs from batch to batch. */
    public static Scope batch(Stream stream) {
        return new Scope(stream, Stream::batchGlobal, UnaryOperator.identity(), whole -> whole.inOnePartition(false));
    }

    /** Each batch, in the first partition. */
    public static Scope global(Stream stream) {
        return new Scope(stream, Stream::global, UnaryOperator.identity(), whole -> whole.inOnePartition(true));
    }

    /** Each key of each batch. */
    public static Scope groups(Stream stream, Fields key) {
        UnaryOperator<Aggregation> grouped = whole -> whole.groupedBy(key);
        return new Scope(stream, spread -> spread.partitionBy(key), grouped, grouped);
    }

    /** Runs a chain within each partition, with no repartitioning. */
    public Stream aggregateInPlace(List<Aggregation> chain) {
        return apply(stream, inPlace.apply(Aggregation.chain(chain)));
    }

    /** Runs a chain over all partitions. */
    public Stream aggregate(List<Aggregation> chain) {
        boolean combines = chain.stream().allMatch(Aggregation::combines);
        Stream before = combines ? aggregateInPlace(chain) : stream;
        List<Aggregation> rest =
                combines ? chain.stream().map(Aggregation::ofPartials).toList() : chain;
        return apply(gather.partition(before), gathered.apply(Aggregation.chain(rest)));
    }

    private static Stream apply(Stream input, Aggregation aggregation) {
        return input.partitionAggregate(aggregation.input(), aggregation.aggregator(), aggregation.output());
    }
}
