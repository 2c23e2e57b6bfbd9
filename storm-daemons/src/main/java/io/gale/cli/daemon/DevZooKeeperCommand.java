package io.gale.cli.daemon;

import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "dev-zookeeper",
        header = "Run a single ZooKeeper server, for development.",
        description = "It listens on storm.zookeeper.port and keeps its data under dev.zookeeper.path.",
        footer = "  storm dev-zookeeper")
public final class DevZooKeeperCommand extends DaemonCommand {
    DevZooKeeperCommand() {
        super("dev-zookeeper.log");
    }

    @Override
    String start(Map<String, Object> conf, Servers servers) throws IOException {
        return "ZooKeeper is ready on port " + DevCluster.startZooKeeper(conf, servers) + ".";
    }
}
