package org.apache.storm.trident.spout;

import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.topology.TransactionAttempt;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/**
 * The most general source. One coordinator describes each batch, and every task emits its share of it.
 *
 * @param <T> the description of a batch. It is stored as JSON, and sent to the tasks like a tuple's value
 */
public interface ITridentSpout<T> extends ITridentDataSource {
    /** Makes the coordinator. The id is the name that was given to {@code newStream}. */
    BatchCoordinator<T> getCoordinator(String txStateId, Map<String, Object> conf, TopologyContext context);

    /** Makes one task's emitter. */
    Emitter<T> getEmitter(String txStateId, Map<String, Object> conf, TopologyContext context);

    /** Settings for this spout alone. */
    @Nullable
    Map<String, Object> getComponentConfiguration();

    /** The fields of its tuples. */
    Fields getOutputFields();

    /** Decides when a batch starts and what is in it. */
    interface BatchCoordinator<X> {
        /**
         * Describes a batch.
         *
         * @param prevMetadata the description of the batch before, if there was one
         * @param currMetadata what an earlier try at this batch returned, if there was one
         */
        @Nullable
        X initializeTransaction(long txid, @Nullable X prevMetadata, @Nullable X currMetadata);

        /** Says that a batch has committed. */
        void success(long txid);

        /** Whether a new batch should start. It is asked often, and must not block. */
        boolean isReady(long txid);

        /** Called when the task stops in good order. */
        void close();
    }

    /** Emits one task's share of each batch. */
    interface Emitter<X> {
        /** Emits for one try at a batch. */
        void emitBatch(TransactionAttempt tx, @Nullable X coordinatorMeta, TridentCollector collector);

        /** Says that a batch has committed. */
        void success(TransactionAttempt tx);

        /** Called when the task stops in good order. */
        void close();
    }
}
