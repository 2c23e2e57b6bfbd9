package io.gale.engine.tuple;

import io.gale.task.TupleSource;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.tuple.Fields;

/** One stream of one task, with the numbers by which the engine knows it. */
public final class Origin extends TupleSource {
    private final int id;
    private final int streamIndex;

    Origin(
            GeneralTopologyContext context,
            String component,
            int task,
            String stream,
            Fields fields,
            int id,
            int streamIndex) {
        super(context, component, task, stream, fields);
        this.id = id;
        this.streamIndex = streamIndex;
    }

    /** Names this origin on the wire; the same in every worker. */
    public int id() {
        return id;
    }

    /** Numbers the stream among all of the topology's; the same for every task of the component. */
    public int streamIndex() {
        return streamIndex;
    }
}
