package io.gale.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.boot.Installation;
import io.gale.config.ConfigException;
import io.gale.config.ConfigFiles;
import io.gale.config.ConfigRules;
import io.gale.config.KeyLocation;
import io.gale.config.Plugins;
import io.gale.config.Settings;
import io.gale.format.TopologyFormat;
import io.gale.text.Json;
import io.gale.text.Secrets;
import io.gale.topology.TopologyNames;
import io.gale.topology.TopologyValidator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.storm.Config;
import org.apache.storm.ISubmitterHook;
import org.apache.storm.StormSubmitter;
import org.apache.storm.StormSubmitter.ProgressListener;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.KeyNotFoundException;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.hooks.SubmitterHookException;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One topology on its way to Nimbus. Whatever can be refused is refused before a byte is uploaded. */
public final class Submission {
    /** The system property by which {@code storm jar} keeps a topology from going to Storm's Nimbus by mistake. */
    public static final String GALE_ONLY = "gale.submit.to.gale.only";

    private static final Logger LOG = LoggerFactory.getLogger(StormSubmitter.class);

    private final String name;
    private final StormTopology topology;
    private final SubmitOptions options;

    /** What Nimbus is sent: the caller's settings and the {@code -c} options. */
    private final Map<String, Object> conf;

    /** Those, over this machine's storm.yaml, which serves only to connect. */
    private final Map<String, Object> clientConf;

    /**
     * Checks the name and the settings.
     *
     * @throws IllegalArgumentException if one of them is wrong
     */
    public Submission(String name, Map<String, Object> ownConf, StormTopology topology, SubmitOptions options) {
        TopologyNames.problem(name).ifPresent(problem -> {
            throw new ConfigException(problem);
        });
        requireJson(ownConf);
        this.name = name;
        this.topology = topology.deepCopy();
        this.topology.set_storm_version(Installation.STORM_VERSION);
        this.topology.set_jdk_version(System.getProperty("java.version"));
        this.options = options;
        this.conf = Utils.merge(ownConf, ConfigFiles.commandLineOptions());
        this.clientConf = Utils.merge(ConfigFiles.load(), conf);
        // The key is this machine's own, and each worker has its host's.
        conf.remove(KeyLocation.SETTING);
        ConfigRules.check(conf);
        conf.put(TopologyFormat.SETTING, TopologyFormat.CURRENT);
    }

    /** Submits. Which refusals are checked exceptions, and which are wrapped, is as in Storm: callers catch them. */
    public void run(ProgressListener progress) throws InvalidTopologyException {
        TopologyValidator.requireSpout(topology);
        String hookKey = Config.STORM_TOPOLOGY_SUBMISSION_NOTIFIER_PLUGIN;
        Optional<ISubmitterHook> hook = new Settings(clientConf)
                .optionalText(hookKey)
                .map(className -> Plugins.create(hookKey, className, ISubmitterHook.class));
        try (NimbusClient client = NimbusClient.getConfiguredClient(clientConf)) {
            if (!client.isLocal && Boolean.getBoolean(GALE_ONLY)) {
                Leader.connectToGale(clientConf).close();
            }
            requireBlobs(client.getClient());
            submit(client, progress);
            hook.ifPresent(present -> tell(present, client.getClient()));
        }
    }

    private void submit(NimbusClient client, ProgressListener progress) {
        Nimbus.Iface nimbus = client.getClient();
        try {
            if (!nimbus.isTopologyNameAllowed(name)) {
                throw new AlreadyAliveException("A topology named " + name
                        + " already exists on the cluster. Choose another name, or kill it and wait until it is gone.");
            }
            Map<String, Object> fullConf = Utils.merge(settingsOf(nimbus), conf);
            TopologyValidator.validate(name, fullConf, topology);
            SubmitWarnings.ignoredSettings(conf, topology).ifPresent(LOG::warn);
            if (client.isLocal) {
                nimbus.submitTopologyWithOpts(name, "", Json.write(conf), topology, options);
            } else {
                requireRoomInOneCall();
                ClusterSummary before = nimbus.getClusterInfo();
                uploadAndSubmit(nimbus, progress);
                SubmitWarnings.tooFewSlots(name, fullConf, topology, before).ifPresent(LOG::warn);
            }
            LOG.info("Submitted topology {}", name);
        } catch (TException e) {
            throw unchecked(e);
        }
    }

    /** Leaves out those that Nimbus hides in whole or in part, which only it can check. */
    private static Map<String, Object> settingsOf(Nimbus.Iface nimbus) throws TException {
        Map<String, Object> settings = new HashMap<>(Json.parseObject(nimbus.getNimbusConf()));
        settings.values().removeIf(value -> Json.write(value).contains(Secrets.HIDDEN));
        return settings;
    }

    private void requireRoomInOneCall() throws TException {
        int bytes =
                new TSerializer().serialize(topology).length + Json.write(conf).getBytes(UTF_8).length;
        if (bytes > Endpoints.MAX_CALL_BYTES) {
            throw new InvalidTopologyException("With its settings, " + name + " serializes to " + bytes
                    + " bytes, and Nimbus takes " + (Endpoints.MAX_CALL_BYTES >> 20)
                    + " MiB at most. Load large data in open or prepare, not in a constructor.");
        }
    }

    private void uploadAndSubmit(Nimbus.Iface nimbus, ProgressListener progress) throws TException {
        Path jar = topologyJar();
        List<Path> dependencies = dependencyJars();
        List<String> blobs = new ArrayList<>();
        String token;
        try {
            for (Path dependency : dependencies) {
                String key = "dep-" + UUID.randomUUID() + ".jar";
                Uploads.blob(nimbus, key, dependency);
                blobs.add(key);
            }
            token = Uploads.jar(nimbus, jar, progress);
        } catch (TException | RuntimeException e) {
            delete(blobs, nimbus, e);
            throw e;
        }
        topology.set_dependency_jars(blobs);
        try {
            nimbus.submitTopologyWithOpts(name, token, Json.write(conf), topology, options);
        } catch (AlreadyAliveException | InvalidTopologyException | AuthorizationException refusal) {
            // After any other failure the topology may be running, and needs its blobs.
            delete(blobs, nimbus, refusal);
            throw refusal;
        }
    }

    private void requireBlobs(Nimbus.Iface nimbus) throws InvalidTopologyException {
        for (String key : new Settings(conf).map(Config.TOPOLOGY_BLOBSTORE_MAP).keySet()) {
            try {
                nimbus.getBlobMeta(key);
            } catch (KeyNotFoundException e) {
                throw new InvalidTopologyException(Config.TOPOLOGY_BLOBSTORE_MAP + " names the blob " + key
                        + ", which does not exist. Make it with `storm blobstore create`.");
            } catch (TException e) {
                throw unchecked(e);
            }
        }
    }

    private void tell(ISubmitterHook hook, Nimbus.Iface nimbus) {
        try {
            hook.notify(nimbus.getTopologyInfoByName(name), new HashMap<>(conf), topology);
        } catch (TException | IllegalAccessException | RuntimeException e) {
            throw new SubmitterHookException(
                    "Topology " + name + " was submitted, but the hook "
                            + hook.getClass().getName() + " failed: " + e,
                    e);
        }
    }

    private RuntimeException unchecked(TException e) {
        if (e instanceof TTransportException) {
            return new SubmitFailedException(
                    "Lost Nimbus while submitting " + name + " (" + e.getMessage()
                            + "). See with `storm list` whether it runs, and submit again if not.",
                    e);
        }
        return e instanceof TApplicationException
                ? new SubmitFailedException(e.getMessage(), e)
                : new RuntimeException(e.getMessage(), e);
    }

    /** Refuses settings that JSON would change. */
    public static void requireJson(Map<String, Object> conf) {
        for (Map.Entry<?, ?> setting : conf.entrySet()) {
            if (!(setting.getKey() instanceof String)) {
                throw new ConfigException("The keys of settings must be strings, and " + setting.getKey() + " is not");
            }
            if (!Json.survives(setting.getValue())) {
                throw new ConfigException("The setting " + setting.getKey() + " would not reach the tasks unchanged."
                        + " Use strings, booleans, ints, longs, doubles of up to 18 characters, lists,"
                        + " and maps with string keys.");
            }
        }
    }

    private static Path topologyJar() {
        String jar = System.getProperty("storm.jar", "");
        if (jar.isEmpty()) {
            throw new RuntimeException("There is no jar to upload. Submit with `storm jar`, "
                    + "or name the topology's jar in the system property storm.jar.");
        }
        return Uploads.readable(jar);
    }

    private static List<Path> dependencyJars() {
        return Arrays.stream(System.getProperty("storm.dependency.jars", "").split(","))
                .filter(jar -> !jar.isBlank())
                .map(Uploads::readable)
                .toList();
    }

    private static void delete(List<String> blobs, Nimbus.Iface nimbus, Exception reason) {
        for (String key : blobs) {
            try {
                nimbus.deleteBlob(key);
            } catch (TException e) {
                reason.addSuppressed(e);
            }
        }
    }
}
