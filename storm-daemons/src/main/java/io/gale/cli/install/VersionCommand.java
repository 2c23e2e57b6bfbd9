package io.gale.cli.install;

import io.gale.boot.Installation;
import io.gale.cli.base.ConfiguredCommand;
import io.gale.cli.base.JsonFlag;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "version",
        aliases = "--version",
        header = "Print Gale's version, and the Storm that it stands in for.",
        footer = "  storm version")
public final class VersionCommand extends ConfiguredCommand {
    @Mixin
    private JsonFlag json = new JsonFlag();

    @Override
    protected void run() {
        String java = System.getProperty("java.version");
        if (json.wanted()) {
            output().json(new TreeMap<>(
                    Map.of("gale", Installation.version(), "storm", Installation.STORM_VERSION, "java", java)));
        } else {
            output().line("Gale " + Installation.version() + "\nStorm " + Installation.STORM_VERSION + "\nJava "
                    + java);
        }
    }
}
