package io.gale.trident.source;

import java.io.IOException;
import org.apache.storm.trident.operation.TridentCollector;
import org.apache.storm.trident.topology.TransactionAttempt;

/** One task's part of a source. Only that task's thread uses it. */
public interface Reader {
    /** Emits the task's share of a batch, and stores whatever a retry will need. */
    void emit(Order order, TridentCollector collector) throws IOException;

    /** Takes part in a commit. */
    default void commit(TransactionAttempt attempt) {}

    /** Hears that a batch has committed. */
    default void success(TransactionAttempt attempt) {}

    void close();
}
