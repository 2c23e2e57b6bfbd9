package org.apache.storm.trident.operation.builtin;

import java.util.Comparator;
import java.util.PriorityQueue;
import org.apache.storm.trident.Stream;
import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.operation.Assembly;
import org.apache.storm.trident.operation.BaseAggregator;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Keeps the first so many tuples of each batch. Each partition drops its others before they cross the network. */
public class FirstN implements Assembly {
    private final Aggregator<?> aggregator;

    /** Keeps those with the least values in a field, or any if that is null. */
    public FirstN(int n, @Nullable String sortField) {
        this(n, sortField, false);
    }

    /** Keeps those with the greatest values, if reversed. */
    public FirstN(int n, @Nullable String sortField, boolean reverse) {
        aggregator = sortField == null ? new FirstNAgg(n) : new FirstNSortedAgg(n, sortField, reverse);
    }

    @Override
    public Stream apply(Stream input) {
        Fields all = input.getOutputFields();
        return input.partitionAggregate(all, aggregator, all).global().partitionAggregate(all, aggregator, all);
    }

    /** Passes on the first so many tuples that come. */
    public static class FirstNAgg extends BaseAggregator<FirstNAgg.State> {
        private static final long serialVersionUID = 1L;

        private final int limit;

        public FirstNAgg(int n) {
            limit = n;
        }

        @Override
        public State init(Object batchId, TridentCollector collector) {
            return new State();
        }

        @Override
        public void aggregate(State val, TridentTuple tuple, TridentCollector collector) {
            if (val.emitted < limit) {
                val.emitted++;
                collector.emit(tuple);
            }
        }

        @Override
        public void complete(State val, TridentCollector collector) {}

        static class State {
            private int emitted;
        }
    }

    /** Emits the first so many tuples by a field, in order. It holds no more than that many. */
    @SuppressWarnings({"rawtypes", "unchecked"}) // Storm's signature
    public static class FirstNSortedAgg extends BaseAggregator<PriorityQueue> {
        private static final long serialVersionUID = 1L;

        private final int limit;
        private final String sortField;
        private final boolean reverse;

        public FirstNSortedAgg(int n, String sortField, boolean reverse) {
            this.limit = n;
            this.sortField = sortField;
            this.reverse = reverse;
        }

        @Override
        public PriorityQueue init(Object batchId, TridentCollector collector) {
            return new PriorityQueue<>(order().reversed());
        }

        @Override
        public void aggregate(PriorityQueue state, TridentTuple tuple, TridentCollector collector) {
            state.add(tuple);
            if (state.size() > limit) {
                state.remove();
            }
        }

        @Override
        public void complete(PriorityQueue val, TridentCollector collector) {
            ((PriorityQueue<TridentTuple>) val).stream().sorted(order()).forEach(collector::emit);
        }

        private Comparator<TridentTuple> order() {
            Comparator<TridentTuple> rising =
                    Comparator.comparing(tuple -> (Comparable<Object>) tuple.get(tuple.fieldIndex(sortField)));
            return reverse ? rising.reversed() : rising;
        }
    }
}
