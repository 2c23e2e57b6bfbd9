package org.apache.storm.multilang;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.TopologyContext;

/**
 * The encoding between a task and its child, named by {@code topology.multilang.serializer}. Each child has its own
 * instance. For a bolt, one thread reads while another writes. Every write must flush.
 */
public interface ISerializer extends Serializable {
    /** Takes the child's standard input and output, before any other call. */
    void initialize(OutputStream processIn, InputStream processOut);

    /** Sends the settings and the context, and returns the pid that the child answers with. */
    Number connect(Map<String, Object> conf, TopologyContext context) throws IOException, NoOutputException;

    /** Waits for the child's next message. */
    ShellMsg readShellMsg() throws IOException, NoOutputException;

    /** Sends a tuple or a heartbeat. */
    void writeBoltMsg(BoltMsg msg) throws IOException;

    /** Sends a spout's command. */
    void writeSpoutMsg(SpoutMsg msg) throws IOException;

    /** Tells the child which tasks its emit went to. */
    void writeTaskIds(List<Integer> taskIds) throws IOException;
}
