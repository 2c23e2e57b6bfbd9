package io.gale.cli.manage;

import io.gale.cli.base.NimbusCommand;
import io.gale.cli.base.Refusal;
import io.gale.generated.Control;
import io.gale.logging.Logging;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.LogLevel;
import org.apache.storm.generated.LogLevelAction;
import org.apache.storm.thrift.TException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "set_log_level",
        header = "Change what a topology's workers log, while they run.",
        footer = {
            "  storm set_log_level orders -l com.example.billing=DEBUG:60",
            "  storm set_log_level orders -l ROOT=WARN -r com.example.billing"
        })
public final class SetLogLevelCommand extends NimbusCommand {
    private static final Pattern SETTING = Pattern.compile("(?<logger>[^=]+)=(?<level>\\w+)(:(?<seconds>\\d{1,9}))?");

    @Parameters(paramLabel = "NAME", description = "The topology.")
    private String name = "";

    @Option(
            names = {"-l", "--log-setting"},
            paramLabel = "LOGGER=LEVEL[:SECONDS]",
            description = "Set a level, for good or for a time. The root logger is ROOT. Repeatable.")
    private List<String> settings = new ArrayList<>();

    @Option(
            names = {"-r", "--remove-log-setting"},
            paramLabel = "LOGGER",
            description = "Put a logger back as it was. Repeatable.")
    private List<String> removals = new ArrayList<>();

    private final LogConfig changes = new LogConfig();

    @Override
    protected void checkArguments() {
        if (settings.isEmpty() && removals.isEmpty()) {
            throw new Refusal("Give -l LOGGER=LEVEL or -r LOGGER.");
        }
        settings.forEach(this::addSetting);
        removals.forEach(logger -> changes.put_to_named_logger_level(logger, new LogLevel(LogLevelAction.REMOVE)));
    }

    private void addSetting(String typed) {
        Matcher setting = SETTING.matcher(typed);
        if (!setting.matches() || !Logging.isLevel(setting.group("level"))) {
            throw new Refusal("-l takes LOGGER=LEVEL[:SECONDS], not '" + typed
                    + "'. The levels are TRACE, DEBUG, INFO, WARN, ERROR and OFF.");
        }
        String seconds = setting.group("seconds");
        LogLevel level = new LogLevel(LogLevelAction.UPDATE);
        level.set_target_log_level(setting.group("level").toUpperCase(Locale.ROOT));
        level.set_reset_log_level_timeout_secs(seconds == null ? 0 : Integer.parseInt(seconds));
        changes.put_to_named_logger_level(setting.group("logger"), level);
    }

    @Override
    protected void run(Control.Iface nimbus) throws TException {
        nimbus.setLogConfig(nimbus.getTopologySummaryByName(name).get_id(), changes);
        output().line("Changed the log levels of " + name + ".");
    }
}
