package io.gale.worker;

import io.gale.config.KeyLocation;
import io.gale.config.Settings;
import io.gale.security.TrustedZooKeepers;
import io.gale.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TException;

/**
 * What a worker is told once, at its launch.
 *
 * @param bindTo the address to listen on
 * @param codeFolder where the supervisor has put the topology's files
 * @param supervisorConf the supervisor's settings, as JSON
 */
public record WorkerLaunch(
        String topologyId,
        String supervisorId,
        String host,
        String bindTo,
        int port,
        String codeFolder,
        String pidFolder,
        String supervisorConf) {

    /** In the code folder: the {@code StormTopology}. */
    public static final String TOPOLOGY_FILE = "topology.thrift";

    /** In the code folder: the topology's settings. */
    public static final String CONF_FILE = "conf.json";

    /** In the code folder, as in the topology's jar. */
    public static final String RESOURCES = "resources";

    private static final String ZOOKEEPER_TLS = "storm.zookeeper.ssl.";

    /** The topology's settings came from Nimbus's machine. These describe the one that the worker is on, and its way back. */
    private static final List<String> OF_THIS_MACHINE = List.of(
            "storm.local.dir",
            "storm.local.hostname",
            "storm.log.dir",
            "nimbus.seeds",
            "nimbus.thrift.port",
            KeyLocation.SETTING);

    /** Returns the topology's settings as submitted, over the supervisor's. */
    public Map<String, Object> readConf() throws IOException {
        Map<String, Object> supervisor = Json.parseObject(supervisorConf);
        Map<String, Object> conf = new HashMap<>(supervisor);
        conf.putAll(Json.parseObject(Files.readString(Path.of(codeFolder, CONF_FILE))));
        OF_THIS_MACHINE.forEach(key -> conf.compute(key, (unused, nimbuses) -> supervisor.get(key)));
        conf.put(TrustedZooKeepers.SETTING, TrustedZooKeepers.namedIn(new Settings(supervisor)));
        // A topology may ask for TLS to ZooKeeper, but cannot take away what its host has.
        if (new Settings(supervisor).flag(ZOOKEEPER_TLS + "enable")) {
            conf.keySet().removeIf(key -> key.startsWith(ZOOKEEPER_TLS));
            supervisor.forEach((key, value) -> {
                if (key.startsWith(ZOOKEEPER_TLS)) {
                    conf.put(key, value);
                }
            });
        }
        return conf;
    }

    StormTopology readTopology() throws IOException, TException {
        StormTopology topology = new StormTopology();
        new TDeserializer().deserialize(topology, Files.readAllBytes(Path.of(codeFolder, TOPOLOGY_FILE)));
        return topology;
    }
}
