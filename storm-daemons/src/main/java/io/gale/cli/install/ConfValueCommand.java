package io.gale.cli.install;

import io.gale.cli.base.ConfiguredCommand;
import io.gale.cli.base.JsonFlag;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Prints one setting. */
public abstract class ConfValueCommand extends ConfiguredCommand {
    @Command(
            name = "localconfvalue",
            header = "Print a setting as commands see it.",
            description = "It comes from ~/.storm/storm.yaml if that exists, else from the installation's storm.yaml.",
            footer = "  storm localconfvalue nimbus.seeds")
    public static final class Local extends ConfValueCommand {
        @Override
        Map<String, Object> conf() {
            return clientConf();
        }
    }

    @Command(
            name = "remoteconfvalue",
            header = "Print a setting as this machine's daemons see it.",
            description = "It comes from the installation's storm.yaml. As in Storm, no daemon is asked.",
            footer = "  storm remoteconfvalue supervisor.slots.ports")
    public static final class Remote extends ConfValueCommand {
        @Override
        Map<String, Object> conf() {
            return clusterConf();
        }
    }

    @Parameters(paramLabel = "KEY", description = "The setting.")
    private String key = "";

    @Mixin
    private JsonFlag json = new JsonFlag();

    abstract Map<String, Object> conf();

    @Override
    protected final void run() {
        Object value = conf().get(key);
        if (json.wanted()) {
            output().json(Collections.singletonMap(key, value));
        } else if (value instanceof List<?> items) {
            output().line(key + ": " + items.stream().map(String::valueOf).collect(Collectors.joining(" ")));
        } else {
            output().line(key + ": " + value);
        }
    }
}
