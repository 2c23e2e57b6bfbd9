package io.gale.cli.install;

import io.gale.boot.Installation;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "server_classpath",
        header = "Print the class path of the daemons.",
        footer = "  javac -cp \"$(storm server_classpath)\" -d classes MyScheduler.java")
public final class ServerClassPathCommand extends ClassPathCommand {
    @Override
    List<String> entries() {
        return Installation.current().serverClassPath();
    }
}
