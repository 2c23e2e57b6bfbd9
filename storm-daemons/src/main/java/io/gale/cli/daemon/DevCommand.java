package io.gale.cli.daemon;

import io.gale.boot.WebServers;
import io.gale.config.Settings;
import io.gale.drpc.server.DrpcServer;
import java.io.IOException;
import java.net.BindException;
import java.net.URI;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "dev",
        header = "Run a whole cluster on this machine, until Ctrl-C.",
        description = "ZooKeeper, Nimbus, a supervisor, the UI and a DRPC server share one process, and workers end"
                + " with it. It takes ports and folders from storm.yaml, but never joins the hosts named there."
                + " Topologies that were not killed run again at the next start.",
        footer = {"  storm dev", "  storm dev -c 'supervisor.slots.ports=[6700,6701,6702,6703,6704,6705]'"})
public final class DevCommand extends DaemonCommand {
    DevCommand() {
        super("dev.log");
    }

    @Override
    String start(Map<String, Object> given, Servers servers) throws IOException {
        Map<String, Object> conf = DevCluster.onThisMachine(given);
        servers.start(() -> DrpcServer.start(conf));
        DevCluster.start(conf, servers);
        URI ui = servers.start(() -> startUi(conf)).address();
        return "The cluster is ready: Nimbus on port %s, DRPC on %s, slots on %s.\nThe UI is at %s\nCtrl-C stops it all."
                .formatted(
                        conf.get("nimbus.thrift.port"), conf.get("drpc.port"), conf.get("supervisor.slots.ports"), ui);
    }

    /** Developers often have a server of their own on the default port, and that must not cost them the cluster. */
    private WebServers.Running startUi(Map<String, Object> conf) throws IOException {
        String setting = WebServers.portSetting(conf);
        int port = new Settings(conf).integer(setting);
        try {
            return UiCommand.startOn(port, conf);
        } catch (BindException taken) {
            if (port != new Settings(Map.of()).integer("ui.port")) {
                throw taken;
            }
            output().note("Port " + port + " is taken, so the UI takes a free one. " + setting + " sets it.");
            return UiCommand.startOn(0, conf);
        }
    }
}
