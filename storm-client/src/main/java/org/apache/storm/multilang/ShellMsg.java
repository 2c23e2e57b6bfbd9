package org.apache.storm.multilang;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message from a child. Its command says which of the other properties count. */
public class ShellMsg {
    private @Nullable String command;
    private @Nullable Object id;
    private @Nullable List<String> anchors;
    private @Nullable String stream;
    private long task;
    private @Nullable String msg;
    private @Nullable List<Object> tuple;
    private @Nullable String metricName;
    private @Nullable Object metricParams;
    private boolean needTaskIds;
    private ShellLogLevel logLevel = ShellLogLevel.INFO;

    /** One of {@code emit}, {@code ack}, {@code fail}, {@code sync}, {@code log}, {@code error} and {@code metrics}. */
    public @Nullable String getCommand() {
        return command;
    }

    public void setCommand(@Nullable String command) {
        this.command = command;
    }

    /** The input that a bolt acks or fails, or the message id of a spout's emit. */
    public @Nullable Object getId() {
        return id;
    }

    public void setId(@Nullable Object id) {
        this.id = id;
    }

    /** The ids of the inputs that a bolt's emit is anchored to. */
    public @Nullable List<String> getAnchors() {
        return anchors;
    }

    public void setAnchors(@Nullable List<String> anchors) {
        this.anchors = anchors;
    }

    /** The stream of an emit. */
    public @Nullable String getStream() {
        return stream;
    }

    public void setStream(@Nullable String stream) {
        this.stream = stream;
    }

    /** The receiver of a direct emit; otherwise 0. */
    public long getTask() {
        return task;
    }

    public void setTask(long task) {
        this.task = task;
    }

    /** The text of a log line or an error. */
    public @Nullable String getMsg() {
        return msg;
    }

    public void setMsg(@Nullable String msg) {
        this.msg = msg;
    }

    /** The values of an emit. */
    public @Nullable List<Object> getTuple() {
        return tuple;
    }

    public void setTuple(@Nullable List<Object> tuple) {
        this.tuple = tuple;
    }

    /** The name of the metric to update. */
    public @Nullable String getMetricName() {
        return metricName;
    }

    public void setMetricName(@Nullable String metricName) {
        this.metricName = metricName;
    }

    /** What the metric is updated with. */
    public @Nullable Object getMetricParams() {
        return metricParams;
    }

    public void setMetricParams(@Nullable Object metricParams) {
        this.metricParams = metricParams;
    }

    /** Adds an anchor. */
    public void addAnchor(String anchor) {
        if (anchors == null) {
            anchors = new ArrayList<>();
        }
        anchors.add(anchor);
    }

    /** Adds a value. */
    public void addTuple(Object value) {
        if (tuple == null) {
            tuple = new ArrayList<>();
        }
        tuple.add(value);
    }

    /** Whether the child waits to be told which tasks its emit went to. */
    public boolean areTaskIdsNeeded() {
        return needTaskIds;
    }

    public void setNeedTaskIds(boolean needTaskIds) {
        this.needTaskIds = needTaskIds;
    }

    /** The level of a log line. */
    public ShellLogLevel getLogLevel() {
        return logLevel;
    }

    /** Takes the level as {@link ShellLogLevel#fromInt} does. */
    public void setLogLevel(int level) {
        logLevel = ShellLogLevel.fromInt(level);
    }

    @Override
    public String toString() {
        return "ShellMsg{command='" + command + "', id=" + id + ", anchors=" + anchors + ", stream='" + stream
                + "', task=" + task + ", msg='" + msg + "', tuple=" + tuple + ", needTaskIds=" + needTaskIds
                + ", metricName='" + metricName + "', metricParams=" + metricParams + ", logLevel=" + logLevel + "}";
    }

    /** The levels that a child can log at. */
    public enum ShellLogLevel {
        TRACE,
        DEBUG,
        INFO,
        WARN,
        ERROR;

        /** 0 is TRACE and 4 is ERROR. Any number beyond them is INFO. */
        public static ShellLogLevel fromInt(int level) {
            return switch (level) {
                case 0 -> TRACE;
                case 1 -> DEBUG;
                case 3 -> WARN;
                case 4 -> ERROR;
                default -> INFO;
            };
        }
    }
}
