package org.apache.storm.hooks;

import java.util.Map;
import org.apache.storm.hooks.info.BoltAckInfo;
import org.apache.storm.hooks.info.BoltExecuteInfo;
import org.apache.storm.hooks.info.BoltFailInfo;
import org.apache.storm.hooks.info.EmitInfo;
import org.apache.storm.hooks.info.SpoutAckInfo;
import org.apache.storm.hooks.info.SpoutFailInfo;
import org.apache.storm.task.TopologyContext;

/** Watches one task. Each event is delivered on the thread where it happens, so a slow hook slows the task. */
public interface ITaskHook {
    /** Called once, before any event. */
    void prepare(Map<String, Object> conf, TopologyContext context);

    /** Called when the task stops. */
    void cleanup();

    /** The task emitted a tuple. */
    void emit(EmitInfo info);

    /** A tuple of this spout was acked. */
    void spoutAck(SpoutAckInfo info);

    /** A tuple of this spout failed. */
    void spoutFail(SpoutFailInfo info);

    /** This bolt's {@code execute} returned. */
    void boltExecute(BoltExecuteInfo info);

    /** This bolt acked an input. */
    void boltAck(BoltAckInfo info);

    /** This bolt failed an input. */
    void boltFail(BoltFailInfo info);
}
