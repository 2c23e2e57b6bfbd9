package org.apache.storm.metric;

import java.util.Collection;
import java.util.Map;
import org.apache.storm.metric.api.IMetricsConsumer;
import org.apache.storm.task.IErrorReporter;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes each data point to the log of its worker, as one line of fields with tabs between them. */
public class LoggingMetricsConsumer implements IMetricsConsumer {
    public static final Logger LOG = LoggerFactory.getLogger(LoggingMetricsConsumer.class);

    public LoggingMetricsConsumer() {}

    @Override
    public void prepare(
            Map<String, Object> topoConf,
            @Nullable Object registrationArgument,
            TopologyContext context,
            IErrorReporter errorReporter) {}

    @Override
    public void handleDataPoints(TaskInfo from, Collection<IMetricsConsumer.DataPoint> dataPoints) {
        for (IMetricsConsumer.DataPoint point : dataPoints) {
            LOG.info(
                    "{}\t{}:{}\t{}:{}\t{}\t{}",
                    from.timestamp,
                    from.srcWorkerHost,
                    from.srcWorkerPort,
                    from.srcTaskId,
                    from.srcComponentId,
                    point.name,
                    point.value);
        }
    }

    @Override
    public void cleanup() {}
}
