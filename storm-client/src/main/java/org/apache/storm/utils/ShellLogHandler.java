package org.apache.storm.utils;

import org.apache.storm.multilang.ShellMsg;
import org.apache.storm.task.TopologyContext;

/** Takes the {@code log} commands of one task's child. {@code topology.multilang.log.handler} names the class. */
public interface ShellLogHandler {
    /**
     * Called once, before the first message.
     *
     * @param ownerCls {@code ShellBolt} or {@code ShellSpout}
     */
    void setUpContext(Class<?> ownerCls, ShellProcess process, TopologyContext context);

    /** Takes one message, with its text and level. */
    void log(ShellMsg msg);
}
