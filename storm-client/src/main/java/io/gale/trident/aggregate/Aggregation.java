package io.gale.trident.aggregate;

import io.gale.trident.row.Rows;
import java.io.Serializable;
import java.util.List;
import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.operation.CombinerAggregator;
import org.apache.storm.trident.operation.ReducerAggregator;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** An aggregator with the fields that it reads and those that it emits. */
public record Aggregation(Fields input, Aggregator<?> aggregator, Fields output) implements Serializable {
    public static Aggregation of(@Nullable Fields input, Aggregator<?> aggregator, Fields output) {
        return new Aggregation(Rows.orNone(input), aggregator, output);
    }

    public static Aggregation of(@Nullable Fields input, CombinerAggregator<?> combiner, Fields output) {
        return of(input, Combining.ofTuples(combiner), one(output));
    }

    public static Aggregation of(@Nullable Fields input, ReducerAggregator<?> reducer, Fields output) {
        return of(input, new Reducing<>(reducer), one(output));
    }

    /** One pass that runs them all, and emits every combination of what they emit. */
    public static Aggregation chain(List<Aggregation> links) {
        if (links.isEmpty()) {
            throw new IllegalArgumentException("A chain needs an aggregator before chainEnd().");
        }
        if (links.size() == 1) {
            return links.get(0);
        }
        return new Aggregation(
                links.stream().map(Aggregation::input).reduce(new Fields(), Rows::union),
                new Chain(List.copyOf(links)),
                links.stream().map(Aggregation::output).reduce(new Fields(), Rows::concat));
    }

    /** Whether each partition can do its part before the network. */
    public boolean combines() {
        return aggregator instanceof Combining;
    }

    /** What finishes the work of one that {@link #combines()}, given the output of all partitions. */
    public Aggregation ofPartials() {
        return new Aggregation(output, ((Combining<?>) aggregator).ofPartials(), output);
    }

    /** The same for each key. The key comes first in the output. */
    public Aggregation groupedBy(Fields key) {
        return new Aggregation(
                Rows.union(key, input), new PerGroup<>(key, input, aggregator), Rows.concat(key, output));
    }

    /** The same in the one partition that a repartitioning sent the batch to, so that the others emit nothing. */
    public Aggregation inOnePartition(boolean alwaysTheFirst) {
        return new Aggregation(input, new InOnePartition<>(aggregator, alwaysTheFirst), output);
    }

    static Fields one(Fields output) {
        if (output.size() != 1) {
            throw new IllegalArgumentException(
                    "A combiner or reducer gives one value, so it needs one output field, not " + output + ".");
        }
        return output;
    }
}
