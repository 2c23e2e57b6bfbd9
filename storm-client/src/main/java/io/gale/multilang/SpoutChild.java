package io.gale.multilang;

import static java.util.Objects.requireNonNullElse;

import io.gale.task.TaskEnd;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.storm.multilang.ShellMsg;
import org.apache.storm.multilang.SpoutMsg;
import org.apache.storm.spout.ShellSpout;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;

/** A spout's child. The executor's thread gives it one command at a time, and reads until it says {@code sync}. */
public final class SpoutChild {
    private final Child child;
    private final SpoutOutputCollector collector;

    /** Without ackers, an ack comes from inside the emit, while the child is still in the middle of its reply. */
    private final Queue<SpoutMsg> waiting = new ArrayDeque<>();

    private boolean inReply;

    /** Starts the child, and returns once it has answered the handshake. */
    public SpoutChild(
            ChildCommand command, Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        child = Child.start(ShellSpout.class, command, conf, context, collector);
        TaskEnd.register(context, child::close);
    }

    /** Gives a command, and emits what the child replies. */
    public void tell(String command, Object id) {
        SpoutMsg message = new SpoutMsg();
        message.setCommand(command);
        message.setId(id);
        waiting.add(message);
        if (!inReply) {
            deliverWaiting();
            // The acks that this caused, but not theirs: a child may emit at every ack, and this call must end.
            deliverWaiting();
        }
    }

    /** Ends the child. Any thread may call this. */
    public void close() {
        child.close();
    }

    private void deliverWaiting() {
        for (int left = waiting.size(); left > 0; left--) {
            SpoutMsg command = waiting.remove();
            inReply = true;
            child.sendInTime(process -> process.writeSpoutMsg(command));
            readReply("'" + command.getCommand() + "' with sync");
            inReply = false;
        }
    }

    private void readReply(String asked) {
        for (ShellMsg message = child.next(asked); !"sync".equals(message.getCommand()); message = child.next(asked)) {
            if (!"emit".equals(message.getCommand())) {
                throw child.reject("sent '" + message.getCommand() + "', which is no command of a spout", null);
            }
            emit(message);
        }
    }

    private void emit(ShellMsg message) {
        String stream = requireNonNullElse(message.getStream(), Utils.DEFAULT_STREAM_ID);
        if (message.getTask() != 0) {
            collector.emitDirect(Math.toIntExact(message.getTask()), stream, Child.valuesOf(message), message.getId());
            return;
        }
        List<Integer> tasks = collector.emit(stream, Child.valuesOf(message), message.getId());
        if (message.areTaskIdsNeeded()) {
            child.sendInTime(process -> process.writeTaskIds(tasks));
        }
    }
}
