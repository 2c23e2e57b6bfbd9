package io.gale.task;

import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.tuple.Fields;

/** Where tuples come from: one stream of one task. Immutable, so that many tuples can share it. */
public class TupleSource {
    private final GeneralTopologyContext context;
    private final String component;
    private final int task;
    private final String stream;
    private final Fields fields;

    public TupleSource(GeneralTopologyContext context, String component, int task, String stream, Fields fields) {
        this.context = context;
        this.component = component;
        this.task = task;
        this.stream = stream;
        this.fields = fields;
    }

    /** The topology. */
    public final GeneralTopologyContext context() {
        return context;
    }

    /** The emitting component. */
    public final String component() {
        return component;
    }

    /** The emitting task. */
    public final int task() {
        return task;
    }

    /** The stream's id within its component. */
    public final String stream() {
        return stream;
    }

    /** The stream's fields. */
    public Fields fields() {
        return fields;
    }
}
