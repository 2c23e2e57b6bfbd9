package io.gale.ui.api;

import io.gale.generated.Control;
import io.gale.ui.http.Problem;
import io.javalin.http.Context;
import java.util.Locale;
import java.util.TreeMap;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.LogLevel;
import org.apache.storm.generated.LogLevelAction;
import org.apache.storm.thrift.TException;

/** The levels of a topology's loggers. */
final class LogConfigRoutes {
    private static final String LOGGERS = "namedLoggerLevels";
    private static final String LEVEL = "target_level";
    private static final String TIMEOUT = "timeout";
    private static final String DEADLINE = "timeout_epoch";

    private LogConfigRoutes() {}

    static Row read(Control.Iface nimbus, Context request) throws TException {
        String id = nimbus.getTopologySummary(request.pathParam("id")).get_id();
        Row loggers = new Row();
        new TreeMap<>(nimbus.getLogConfig(id).get_named_logger_level())
                .forEach((logger, level) -> loggers.with(
                        logger,
                        new Row()
                                .with(LEVEL, level.get_target_log_level())
                                .with(TIMEOUT, level.get_reset_log_level_timeout_secs())
                                .with(DEADLINE, level.get_reset_log_level_timeout_epoch())));
        return new Row().with(LOGGERS, loggers);
    }

    /** Changes the loggers that are named, and answers with all that have a level. */
    static Row change(Control.Iface nimbus, Context request) throws TException {
        Body loggers = Body.of(request).only(LOGGERS).object(LOGGERS);
        if (loggers.keys().isEmpty()) {
            throw Problem.badRequest(
                    "Name a logger, as in {\"namedLoggerLevels\": {\"ROOT\": {\"target_level\": \"DEBUG\"}}}.");
        }
        LogConfig changes = new LogConfig();
        for (String logger : loggers.keys()) {
            if (logger.isBlank()) {
                throw Problem.badRequest("A logger needs a name. The root logger is ROOT.");
            }
            changes.put_to_named_logger_level(logger, level(loggers.object(logger)));
        }
        nimbus.setLogConfig(nimbus.getTopologySummary(request.pathParam("id")).get_id(), changes);
        return read(nimbus, request);
    }

    /** Programs for Storm send back what they read, and a reset_level. A logger always goes back to what it had. */
    private static LogLevel level(Body asked) {
        String name = asked.only(LEVEL, TIMEOUT, DEADLINE, "reset_level").text(LEVEL);
        if (name == null) {
            return new LogLevel(LogLevelAction.REMOVE);
        }
        LogLevel level = new LogLevel(LogLevelAction.UPDATE);
        level.set_target_log_level(name.toUpperCase(Locale.ROOT));
        level.set_reset_log_level_timeout_secs(asked.count(TIMEOUT, 0).orElse(0));
        return level;
    }
}
