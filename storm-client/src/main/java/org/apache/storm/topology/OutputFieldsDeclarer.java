package org.apache.storm.topology;

import org.apache.storm.tuple.Fields;

/** Takes the streams that a component emits on. */
public interface OutputFieldsDeclarer {
    /** Declares the default stream. */
    void declare(Fields fields);

    /** Declares the default stream, for {@code emitDirect} if {@code direct}. */
    void declare(boolean direct, Fields fields);

    /** Declares a named stream. */
    void declareStream(String streamId, Fields fields);

    /** Declares a named stream, for {@code emitDirect} if {@code direct}. */
    void declareStream(String streamId, boolean direct, Fields fields);
}
