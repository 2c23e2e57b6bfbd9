package io.gale.cli.daemon;

import io.gale.supervisor.SupervisorDaemon;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "supervisor",
        header = "Run a supervisor, which starts this machine's workers.",
        description = "It stays in the foreground. Its workers outlive it, and it adopts them when it starts again. Its"
                + " JVM takes flags from supervisor.childopts.",
        footer = {"  storm supervisor", "  storm supervisor -c 'supervisor.slots.ports=[6700,6701]'"})
public final class SupervisorCommand extends DaemonCommand {
    SupervisorCommand() {
        super(System.getenv().getOrDefault("STORM_SUPERVISOR_LOG_FILE", "supervisor.log"));
    }

    @Override
    String start(Map<String, Object> conf, Servers servers) throws IOException {
        servers.start(() -> SupervisorDaemon.start(conf));
        return "The supervisor is ready, with slots on the ports " + conf.get("supervisor.slots.ports") + ".";
    }
}
