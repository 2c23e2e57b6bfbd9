package io.gale.cli.daemon;

import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "logviewer",
        header = "Do nothing, so that a service file written for Storm keeps working.",
        description = "The UI reads the logs of every host through Nimbus and the supervisors, so no log viewer is"
                + " needed. This stays in the foreground, as a service manager expects, and opens no port.",
        footer = "  storm logviewer")
public final class LogViewerCommand extends DaemonCommand {
    LogViewerCommand() {
        super("logviewer.log");
    }

    @Override
    String start(Map<String, Object> conf, Servers servers) {
        return "The log viewer is ready, and has nothing to do: 'storm ui' shows the logs of every host."
                + " You can remove this service.";
    }
}
