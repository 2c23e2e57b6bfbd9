package org.apache.storm.spout;

import java.io.Serializable;
import java.util.Map;
import org.apache.storm.task.TopologyContext;

/**
 * A source of tuples. Each task runs its own deserialized copy, and calls it from one thread. A tuple that is emitted
 * with a message id gets exactly one {@link #ack} or {@link #fail}, on the task that emitted it.
 */
public interface ISpout extends Serializable {
    /** Called once, before anything else. */
    void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector);

    /** Called when the task stops in good order; not when its process is killed. */
    void close();

    /** Called before {@link #nextTuple} starts or resumes. */
    void activate();

    /** Called when {@link #nextTuple} pauses. Acks and fails still arrive. */
    void deactivate();

    /** Emits what is ready, or nothing. Acks wait while this runs, so it should not block. */
    void nextTuple();

    /** The tuple with this message id, and all that came of it, has been processed. */
    void ack(Object msgId);

    /** The tuple with this message id failed or timed out. Replaying it is up to the spout. */
    void fail(Object msgId);
}
