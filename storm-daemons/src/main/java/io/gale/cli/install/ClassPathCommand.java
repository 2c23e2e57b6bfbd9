package io.gale.cli.install;

import io.gale.boot.Installation;
import io.gale.cli.base.ConfiguredCommand;
import io.gale.cli.base.JsonFlag;
import java.io.File;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "classpath",
        header = "Print the class path that topologies see.",
        footer = "  javac -cp \"$(storm classpath)\" -d classes MyTopology.java")
public class ClassPathCommand extends ConfiguredCommand {
    @Mixin
    private JsonFlag json = new JsonFlag();

    List<String> entries() {
        return Installation.current().apiClassPath();
    }

    @Override
    protected final void run() {
        if (json.wanted()) {
            output().json(entries());
        } else {
            output().line(String.join(File.pathSeparator, entries()));
        }
    }
}
