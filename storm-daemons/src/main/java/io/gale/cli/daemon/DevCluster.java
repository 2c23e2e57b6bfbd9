package io.gale.cli.daemon;

import io.gale.boot.Installation;
import io.gale.config.ConfigException;
import io.gale.config.Settings;
import io.gale.nimbus.NimbusDaemon;
import io.gale.supervisor.SupervisorDaemon;
import io.gale.zookeeper.EmbeddedZooKeeper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** ZooKeeper, Nimbus and a supervisor in this process, with workers that do not outlive it. */
public final class DevCluster {
    private static final String HOST = "localhost";
    private static final String ZOOKEEPER_TLS = "storm.zookeeper.ssl.enable";

    private DevCluster() {}

    /** Returns the settings with every host replaced, so that a production storm.yaml cannot draw us into production. */
    public static Map<String, Object> onThisMachine(Map<String, Object> given) {
        Map<String, Object> conf = new HashMap<>(given);
        conf.put("storm.zookeeper.servers", List.of(HOST));
        conf.put(ZOOKEEPER_TLS, false);
        conf.put("nimbus.seeds", List.of(HOST));
        conf.put("drpc.servers", List.of(HOST));
        conf.put("storm.local.hostname", HOST);
        conf.remove("transactional.zookeeper.servers");
        conf.remove("transactional.zookeeper.port");
        conf.put("gale.supervisor.own.workers", true);
        return conf;
    }

    /** Takes settings from {@link #onThisMachine}. */
    public static void start(Map<String, Object> conf, Servers servers) throws IOException {
        startZooKeeper(conf, servers);
        servers.start(() -> NimbusDaemon.start(conf));
        SupervisorDaemon supervisor = servers.start(() -> SupervisorDaemon.start(conf));
        servers.atExit(supervisor::stopWorkers);
    }

    /** Returns the port. The data goes in a folder of Gale's own, since Storm may have been given the same settings. */
    static int startZooKeeper(Map<String, Object> conf, Servers servers) throws IOException {
        Settings settings = new Settings(conf);
        if (settings.flag(ZOOKEEPER_TLS)) {
            throw new ConfigException("This ZooKeeper has no TLS. Remove " + ZOOKEEPER_TLS + ", or run a real one.");
        }
        String parent = settings.optionalText("dev.zookeeper.path").orElseGet(() -> settings.text("storm.local.dir"));
        Path data = Installation.current().localDir(parent).resolve("gale/zookeeper");
        return servers.start(() -> EmbeddedZooKeeper.start(data, settings.integer("storm.zookeeper.port")))
                .port();
    }
}
