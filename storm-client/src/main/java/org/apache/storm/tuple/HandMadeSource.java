package org.apache.storm.tuple;

import io.gale.task.TupleSource;
import org.apache.storm.task.GeneralTopologyContext;
import org.jspecify.annotations.Nullable;

/** The source of one tuple that a program constructed, with the state that the engine's tuples do without. */
final class HandMadeSource extends TupleSource {
    private static final Fields UNUSED = new Fields();

    final MessageId messageId;

    @Nullable
    Long processSampleStartTime;

    @Nullable
    Long executeSampleStartTime;

    long ackValue;

    HandMadeSource(GeneralTopologyContext context, String component, int task, String stream, MessageId messageId) {
        super(context, component, task, stream, UNUSED);
        this.messageId = messageId;
    }

    /** Asks each time, since a test may teach its mock context the fields after it made the tuple, or never. */
    @Override
    public Fields fields() {
        return context().getComponentOutputFields(component(), stream());
    }
}
