package io.gale.cli.daemon;

import io.gale.cli.base.ConfiguredCommand;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Tells {@code bin/storm} the flags of a daemon's JVM, one a line. */
@Command(name = "childopts", hidden = true)
public final class ChildOptsCommand extends ConfiguredCommand {
    @Parameters(paramLabel = "DAEMON")
    private String daemon = "";

    @Override
    protected void run() {
        Object flags = clusterConf().get(daemon + ".childopts");
        if (flags instanceof List<?> items) {
            items.forEach(flag -> output().line(String.valueOf(flag)));
        } else if (flags != null) {
            output().line(flags.toString().strip().replaceAll("\\s+", "\n"));
        }
    }
}
