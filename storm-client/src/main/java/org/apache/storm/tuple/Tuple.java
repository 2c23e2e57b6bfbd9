package org.apache.storm.tuple;

import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.GeneralTopologyContext;

/** A list of named values as a bolt receives it, with where it came from. Tuples compare by identity. */
public interface Tuple extends ITuple {
    /** The component and stream that it was emitted on. */
    GlobalStreamId getSourceGlobalStreamId();

    /** The component that emitted it. */
    String getSourceComponent();

    /** The task that emitted it; -1 for a tick. */
    int getSourceTask();

    /** The stream that it was emitted on. */
    String getSourceStreamId();

    /** The trees that it belongs to. */
    MessageId getMessageId();

    /** The topology that it travels in. */
    GeneralTopologyContext getContext();
}
