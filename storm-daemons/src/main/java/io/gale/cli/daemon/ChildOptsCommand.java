package io.gale.cli.daemon;

import io.gale.cli.base.ConfiguredCommand;
import io.gale.cluster.JvmFlag;
import io.gale.config.JvmOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Tells {@code bin/storm} the flags of a daemon's JVM, one a line. A secret one is in quotes, for an argument file. */
@Command(name = "childopts", hidden = true)
public final class ChildOptsCommand extends ConfiguredCommand {
    @Parameters(paramLabel = "DAEMON")
    private String daemon = "";

    @Override
    protected void run() {
        JvmFlag.allOf(JvmOptions.of(clusterConf().get(daemon + ".childopts")))
                .forEach(flag -> output().line(flag.secret() ? flag.quoted() : flag.text()));
    }
}
