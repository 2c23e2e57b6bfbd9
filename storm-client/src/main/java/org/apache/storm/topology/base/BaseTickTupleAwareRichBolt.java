package org.apache.storm.topology.base;

import org.apache.storm.Constants;
import org.apache.storm.tuple.Tuple;

/** A rich bolt that takes ticks and data in separate methods. */
public abstract class BaseTickTupleAwareRichBolt extends BaseRichBolt {
    private static final long serialVersionUID = 7695579564456673450L;

    @Override
    public void execute(Tuple tuple) {
        if (Constants.SYSTEM_COMPONENT_ID.equals(tuple.getSourceComponent())
                && Constants.SYSTEM_TICK_STREAM_ID.equals(tuple.getSourceStreamId())) {
            onTickTuple(tuple);
        } else {
            process(tuple);
        }
    }

    /** Takes a tick, which needs no ack. */
    protected void onTickTuple(Tuple tuple) {}

    /** Takes any other tuple, which must be acked or failed. */
    protected abstract void process(Tuple tuple);
}
