package io.gale.metrics;

import io.gale.config.Plugins;
import io.gale.config.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.metric.FileBasedEventLogger;
import org.apache.storm.metric.IEventLogger;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;

/** Runs a topology's event loggers. One that throws has its error recorded, and is given the next event. */
final class EventLoggerBolt implements IBolt {
    private static final long serialVersionUID = 1;

    private transient List<IEventLogger> loggers;
    private transient OutputCollector collector;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        String key = Config.TOPOLOGY_EVENT_LOGGER_REGISTER;
        List<Map<String, Object>> entries = new Settings(conf).plugins(key);
        if (entries.isEmpty()) {
            entries = List.of(Map.of(Plugins.CLASS, FileBasedEventLogger.class.getName()));
        }
        loggers = new ArrayList<>();
        for (Map<String, Object> entry : entries) {
            Settings own = new Settings(entry);
            Map<String, Object> arguments = entry.get("arguments") == null ? null : own.map("arguments");
            loggers.add(Plugins.prepared(
                    key,
                    own.text(Plugins.CLASS),
                    IEventLogger.class,
                    logger -> logger.prepare(conf, arguments, context)));
        }
    }

    @Override
    public void execute(Tuple input) {
        if (TupleUtils.isTick(input)) {
            return;
        }
        for (IEventLogger logger : loggers) {
            try {
                logger.log(Events.of(input));
            } catch (RuntimeException e) {
                collector.reportError(e);
            }
        }
        collector.ack(input);
    }

    @Override
    public void cleanup() {
        loggers.forEach(IEventLogger::close);
    }
}
