package org.apache.storm.metric;

import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** Receives a sample of what tasks emit, while event logging is on. {@code Config.registerEventLogger} adds one. */
public interface IEventLogger {
    /** Called once, with the arguments that the logger was registered with, if any. */
    void prepare(Map<String, Object> conf, @Nullable Map<String, Object> arguments, TopologyContext context);

    /** Takes one emit. A logger that is slow holds back the tasks that it hears from. */
    void log(EventInfo e);

    /** Called when the logger stops in good order. */
    void close();

    /** One emit. */
    class EventInfo {
        private final long ts;
        private final String component;
        private final int task;
        private final @Nullable Object messageId;
        private final List<Object> values;

        public EventInfo(long ts, String component, int task, @Nullable Object messageId, List<Object> values) {
            this.ts = ts;
            this.component = component;
            this.task = task;
            this.messageId = messageId;
            this.values = values;
        }

        /** When it was emitted, in milliseconds since the epoch. */
        public long getTs() {
            return ts;
        }

        public String getComponent() {
            return component;
        }

        public int getTask() {
            return task;
        }

        /** A spout's message id, as text unless it is a Long or an Integer. Null for a bolt, or an untracked tuple. */
        public @Nullable Object getMessageId() {
            return messageId;
        }

        public List<Object> getValues() {
            return values;
        }

        /** The time, component, task, message id and values, with commas between them. */
        @Override
        public String toString() {
            return Date.from(Instant.ofEpochMilli(ts)) + "," + component + "," + task + ","
                    + Objects.toString(messageId, "") + "," + values;
        }
    }
}
