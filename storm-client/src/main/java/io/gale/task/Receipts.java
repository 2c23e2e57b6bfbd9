package io.gale.task;

import org.apache.storm.tuple.Tuple;

/** Implemented by the collector that the engine gives to a bolt, for a bolt that puts off its acks. */
public interface Receipts {
    /**
     * Returns what to ack, fail or renew in an input's place from now on. It need not have the input's values, so that
     * their memory is freed. The input can still be anchored to and failed. Any thread may call this.
     */
    Tuple receiptFor(Tuple input);
}
