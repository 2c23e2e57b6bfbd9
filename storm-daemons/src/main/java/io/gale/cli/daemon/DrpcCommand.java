package io.gale.cli.daemon;

import io.gale.drpc.server.DrpcServer;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "drpc",
        header = "Run a DRPC server, which passes calls to topologies.",
        description = "It stays in the foreground. Its JVM takes flags from drpc.childopts.",
        footer = {"  storm drpc", "  storm drpc -c drpc.http.port=8774"})
public final class DrpcCommand extends DaemonCommand {
    DrpcCommand() {
        super("drpc.log");
    }

    @Override
    String start(Map<String, Object> conf, Servers servers) throws IOException {
        servers.start(() -> DrpcServer.start(conf));
        return "The DRPC server is ready on port " + conf.get("drpc.port") + ".";
    }
}
