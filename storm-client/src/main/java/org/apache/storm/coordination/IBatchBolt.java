package org.apache.storm.coordination;

import java.io.Serializable;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IComponent;
import org.apache.storm.tuple.Tuple;

/**
 * A bolt of which each task makes a fresh copy for each batch, such as the tuples of one DRPC request. Its inputs are
 * acked for it. It fails the batch by throwing {@link org.apache.storm.topology.FailedException}.
 *
 * @param <T> the type of a batch's id, which is field 0 of its tuples
 */
public interface IBatchBolt<T> extends Serializable, IComponent {
    /** Called first, with the id of this copy's batch. */
    void prepare(Map<String, Object> conf, TopologyContext context, BatchOutputCollector collector, T id);

    /** Called for each of the batch's tuples that comes to this task. */
    void execute(Tuple tuple);

    /** Called once after the last tuple, even if there was none, unless the batch has failed. */
    void finishBatch();
}
