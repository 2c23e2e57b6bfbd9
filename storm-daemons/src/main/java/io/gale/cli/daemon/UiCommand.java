package io.gale.cli.daemon;

import io.gale.boot.WebServers;
import io.gale.cli.base.Refusal;
import io.gale.config.Settings;
import java.io.IOException;
import java.util.Map;
import java.util.ServiceLoader;
import picocli.CommandLine.Command;

@Command(
        name = "ui",
        header = "Run the web UI, with the REST API and metrics for Prometheus.",
        description =
                "It stays in the foreground, on any machine that reaches Nimbus. It listens on loopback unless"
                        + " ui.host says otherwise. With the cluster's key it serves HTTPS and asks for a token. Its JVM takes flags from ui.childopts.",
        footer = {"  storm ui", "  storm ui -c ui.port=8081 -c ui.actions.enabled=false"})
public final class UiCommand extends DaemonCommand {
    UiCommand() {
        super("ui.log");
    }

    static WebServers.Running startOn(int port, Map<String, Object> conf) throws IOException {
        return ServiceLoader.load(WebServers.class)
                .findFirst()
                .orElseThrow(() -> new Refusal("The UI is not built. Run 'mvn -DskipTests package' in Gale's folder."))
                .start(conf, port);
    }

    @Override
    String start(Map<String, Object> conf, Servers servers) throws IOException {
        int port = new Settings(conf).integer(WebServers.portSetting(conf));
        return "The UI is ready at " + servers.start(() -> startOn(port, conf)).address();
    }
}
