package io.gale.trident.aggregate;

import io.gale.trident.row.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.trident.operation.Aggregator;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.operation.TridentOperationContext;
import org.apache.storm.trident.tuple.TridentTuple;
import org.apache.storm.trident.tuple.TridentTupleView;
import org.apache.storm.tuple.Fields;

/** Several aggregators in one pass. Its output is every combination of one tuple from each. */
final class Chain implements Aggregator<List<Chain.Run<?>>> {
    private static final long serialVersionUID = 1L;

    private final List<Aggregation> links;
    private final List<TridentTupleView.ProjectionFactory> inputs = new ArrayList<>();

    Chain(List<Aggregation> links) {
        this.links = links;
    }

    @Override
    public void prepare(Map<String, Object> conf, TridentOperationContext context) {
        for (Aggregation link : links) {
            TridentTupleView.ProjectionFactory input = context.makeProjectionFactory(link.input());
            inputs.add(input);
            link.aggregator().prepare(conf, new TridentOperationContext(context, input));
        }
    }

    @Override
    public List<Run<?>> init(Object batchId, TridentCollector collector) {
        List<Run<?>> runs = new ArrayList<>(links.size());
        links.forEach(link -> runs.add(new Run<>(link.aggregator(), link.output(), batchId, collector)));
        return runs;
    }

    @Override
    public void aggregate(List<Run<?>> runs, TridentTuple tuple, TridentCollector collector) {
        for (int i = 0; i < runs.size(); i++) {
            runs.get(i).aggregate(inputs.get(i).create(tuple));
        }
    }

    @Override
    public void complete(List<Run<?>> runs, TridentCollector collector) {
        List<List<Object[]>> emitted = new ArrayList<>(runs.size());
        runs.forEach(run -> emitted.add(run.complete()));
        Product.emit(Rows.EMPTY, emitted, collector);
    }

    @Override
    public void cleanup() {
        links.forEach(link -> link.aggregator().cleanup());
    }

    /** One aggregator's work on one batch. It keeps what is emitted. */
    static final class Run<T> implements TridentCollector {
        private final List<Object[]> emitted = new ArrayList<>(1);
        private final Aggregator<T> aggregator;
        private final Fields output;
        private final TridentCollector outer;
        private final T gathered;

        Run(Aggregator<T> aggregator, Fields output, Object batchId, TridentCollector outer) {
            this.aggregator = aggregator;
            this.output = output;
            this.outer = outer;
            gathered = aggregator.init(batchId, this);
        }

        void aggregate(TridentTuple tuple) {
            aggregator.aggregate(gathered, tuple, this);
        }

        List<Object[]> complete() {
            aggregator.complete(gathered, this);
            return emitted;
        }

        @Override
        public void emit(List<Object> values) {
            emitted.add(Rows.of(values, output));
        }

        @Override
        public void flush() {
            outer.flush();
        }

        @Override
        public void reportError(Throwable error) {
            outer.reportError(error);
        }
    }
}
