package org.apache.storm.utils;

import org.apache.storm.multilang.ShellMsg;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Writes a child's log lines to the worker's log, after the child's pid and component. */
public class DefaultShellLogHandler implements ShellLogHandler {
    private Logger logger = LoggerFactory.getLogger(DefaultShellLogHandler.class);
    private @Nullable ShellProcess process;

    @Override
    public void setUpContext(
            @Nullable Class<?> ownerCls, @Nullable ShellProcess process, @Nullable TopologyContext context) {
        if (ownerCls != null) {
            logger = LoggerFactory.getLogger(ownerCls);
        }
        this.process = process;
    }

    @Override
    public void log(ShellMsg msg) {
        logger.atLevel(Level.valueOf(msg.getLogLevel().name()))
                .log("ShellLog {}{}", process == null ? "" : process.getProcessInfoString() + " ", msg.getMsg());
    }
}
