package io.gale.engine.executor;

import java.util.List;
import org.apache.storm.hooks.ITaskHook;
import org.apache.storm.task.TopologyContext;

/** One instance of a spout or bolt. {@code hooks} is the context's own list, to which user code may add. */
record Task<T>(int id, T instance, TopologyContext context, List<ITaskHook> hooks) {}
