package io.gale.cli.daemon;

import io.gale.nimbus.NimbusDaemon;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "nimbus",
        header = "Run Nimbus, which accepts topologies and places them.",
        description = "It stays in the foreground and needs ZooKeeper. Its JVM takes flags from nimbus.childopts.",
        footer = {"  storm nimbus", "  storm nimbus -c nimbus.thrift.port=7627"})
public final class NimbusDaemonCommand extends DaemonCommand {
    NimbusDaemonCommand() {
        super("nimbus.log");
    }

    @Override
    String start(Map<String, Object> conf, Servers servers) throws IOException {
        servers.start(() -> NimbusDaemon.start(conf));
        return "Nimbus is ready on port " + conf.get("nimbus.thrift.port") + ".";
    }
}
