package org.apache.storm.metric.api;

import java.util.Map;
import org.apache.storm.task.TopologyContext;

/** A part of a spout or bolt that registers metrics of its own. */
public interface IMetricsRegistrant {
    /** Called by the owner, from {@code open} or {@code prepare}. */
    void registerMetrics(TopologyContext context, Map<String, Object> topoConf);
}
