package org.apache.storm.trident.state;

import java.io.Serializable;
import java.util.Map;
import org.apache.storm.task.IMetricsContext;

/** Makes the partitions of a state. */
public interface StateFactory extends Serializable {
    /** Called once in each task. */
    State makeState(Map<String, Object> conf, IMetricsContext metrics, int partitionIndex, int numPartitions);
}
