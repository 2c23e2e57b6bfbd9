package org.apache.storm.trident.spout;

import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.trident.topology.TransactionAttempt;

/** A spout whose tasks take part in each commit. */
@SuppressWarnings("unchecked") // Storm's signature
public interface ICommitterTridentSpout<X> extends ITridentSpout<X> {
    @Override
    Emitter getEmitter(String txStateId, Map<String, Object> conf, TopologyContext context);

    /** An emitter that is told when its batch is committing. */
    @SuppressWarnings({"rawtypes", "SameNameButDifferent"}) // Storm's signature
    interface Emitter extends ITridentSpout.Emitter {
        /** Called alongside the states' updates, in the order of txids. The batch may still fail. */
        void commit(TransactionAttempt attempt);
    }
}
