package io.gale.cli.daemon;

import io.gale.cli.base.ConfiguredCommand;
import io.gale.cluster.JvmFlag;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Tells {@code bin/storm} the flags of a daemon's JVM, one a line. A secret one is in quotes, for an argument file. */
@Command(name = "childopts", hidden = true)
public final class ChildOptsCommand extends ConfiguredCommand {
    @Parameters(paramLabel = "DAEMON")
    private String daemon = "";

    @Override
    protected void run() {
        Object flags = clusterConf().get(daemon + ".childopts");
        List<String> words = flags instanceof List<?> items
                ? items.stream().map(String::valueOf).toList()
                : List.of(Objects.toString(flags, "").strip().split("\\s+", -1));
        JvmFlag.allOf(words).forEach(flag -> output().line(flag.secret() ? flag.quoted() : flag.text()));
    }
}
