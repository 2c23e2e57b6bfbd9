package io.gale.cli.daemon;

import io.gale.cli.base.ConfiguredCommand;
import io.gale.cli.base.TerminalText;
import io.gale.supervisor.SupervisorDaemon;
import picocli.CommandLine.Command;

@Command(
        name = "kill_workers",
        header = "End the workers of this machine's supervisor.",
        description = "Stop the supervisor first, or it will start them again.",
        footer = "  storm kill_workers")
public final class KillWorkersCommand extends ConfiguredCommand {
    @Override
    protected void run() {
        output().line("Ended " + TerminalText.count(SupervisorDaemon.killWorkers(clusterConf()), "worker") + ".");
    }
}
