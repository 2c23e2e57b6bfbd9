package org.apache.storm.metrics2.filters;

import com.codahale.metrics.MetricFilter;
import java.util.Map;

/** A filter that a reporter's {@code filter} entry names by its {@code class}. */
public interface StormMetricsFilter extends MetricFilter {
    /** Called once, with that entry. */
    void prepare(Map<String, Object> config);
}
