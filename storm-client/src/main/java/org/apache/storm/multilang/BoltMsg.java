package org.apache.storm.multilang;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tuple or a heartbeat, on its way to a bolt's child. */
public class BoltMsg {
    private @Nullable String id;
    private @Nullable String comp;
    private @Nullable String stream;
    private long task;
    private @Nullable List<Object> tuple;

    /** What the child names to ack, fail or anchor to it. */
    public @Nullable String getId() {
        return id;
    }

    public void setId(@Nullable String id) {
        this.id = id;
    }

    /** The component that emitted it; null in a heartbeat. */
    public @Nullable String getComp() {
        return comp;
    }

    public void setComp(@Nullable String comp) {
        this.comp = comp;
    }

    /** Its stream; {@code __heartbeat} in a heartbeat. */
    public @Nullable String getStream() {
        return stream;
    }

    public void setStream(@Nullable String stream) {
        this.stream = stream;
    }

    /** The task that emitted it; -1 for a tick or a heartbeat. */
    public long getTask() {
        return task;
    }

    public void setTask(long task) {
        this.task = task;
    }

    /** Its values. */
    public @Nullable List<Object> getTuple() {
        return tuple;
    }

    public void setTuple(@Nullable List<Object> tuple) {
        this.tuple = tuple;
    }
}
