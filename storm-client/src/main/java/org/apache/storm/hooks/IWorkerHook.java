package org.apache.storm.hooks;

import java.io.Serializable;
import java.util.Map;
import org.apache.storm.task.WorkerUserContext;

/** Runs at the start and end of each worker, typically to open and close what its tasks share. */
public interface IWorkerHook extends Serializable {
    /** Called before any task opens. */
    default void start(Map<String, Object> topoConf, WorkerUserContext context) {}

    /** Called after the tasks have stopped. */
    void shutdown();
}
