package io.gale.trident.source;

import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.spout.ICommitterTridentSpout;
import org.apache.storm.trident.spout.ITridentSpout;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** An {@link ITridentSpout}, which may take part in commits. */
@SuppressWarnings("unchecked") // metadata is what the spout's own coordinator gave
record GeneralSource<T>(ITridentSpout<T> spout) implements Source {
    @Override
    public Fields fields() {
        return spout.getOutputFields();
    }

    @Override
    public @Nullable Map<String, Object> settings() {
        return spout.getComponentConfiguration();
    }

    @Override
    public boolean commits() {
        return spout instanceof ICommitterTridentSpout;
    }

    @Override
    public ITridentSpout.BatchCoordinator<Object> coordinator(
            String stream, Map<String, Object> conf, TopologyContext context) {
        return (ITridentSpout.BatchCoordinator<Object>) spout.getCoordinator(stream, conf, context);
    }

    @Override
    public Reader reader(String stream, Map<String, Object> conf, TopologyContext context) {
        ITridentSpout.Emitter<T> emitter = spout.getEmitter(stream, conf, context);
        return new Reader() {
            @Override
            public void emit(Order order, TridentCollector collector) {
                emitter.emitBatch(order.attempt(), (T) order.metadata(), collector);
            }

            @Override
            public void commit(TransactionAttempt attempt) {
                ((ICommitterTridentSpout.Emitter) emitter).commit(attempt);
            }

            @Override
            public void success(TransactionAttempt attempt) {
                emitter.success(attempt);
            }

            @Override
            public void close() {
                emitter.close();
            }
        };
    }
}
