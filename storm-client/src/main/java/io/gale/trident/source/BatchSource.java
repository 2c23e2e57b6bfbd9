package io.gale.trident.source;

import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.spout.IBatchSpout;
import org.apache.storm.trident.spout.ITridentSpout;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** An {@link IBatchSpout}. */
record BatchSource(IBatchSpout spout) implements Source {
    @Override
    public Fields fields() {
        return spout.getOutputFields();
    }

    @Override
    public @Nullable Map<String, Object> settings() {
        return spout.getComponentConfiguration();
    }

    @Override
    public ITridentSpout.BatchCoordinator<Object> coordinator(
            String stream, Map<String, Object> conf, TopologyContext context) {
        return new AlwaysReady();
    }

    @Override
    public Reader reader(String stream, Map<String, Object> conf, TopologyContext context) {
        spout.open(conf, context);
        return new Reader() {
            @Override
            public void emit(Order order, TridentCollector collector) {
                spout.emitBatch(order.txid(), collector);
            }

            @Override
            public void success(TransactionAttempt attempt) {
                spout.ack(attempt.getTransactionId());
            }

            @Override
            public void close() {
                spout.close();
            }
        };
    }
}
