package org.apache.storm;

import io.gale.client.ProgressBar;
import io.gale.client.Submission;
import io.gale.client.Uploads;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInitialStatus;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Submits topologies to the cluster that storm.yaml names, from a main method that {@code storm jar} runs.
 *
 * <p>A bad name or setting is an {@link IllegalArgumentException}. A topology with no spout is an {@link
 * InvalidTopologyException}. Other refusals, a name in use among them, are the cause of a {@link RuntimeException}, as
 * in Storm. A cluster is one trust domain, so {@code asUser} changes nothing.
 */
public class StormSubmitter {
    /** The logger that tells of submits. */
    public static final Logger LOG = LoggerFactory.getLogger(StormSubmitter.class);

    /** The form of a ZooKeeper digest: user, colon, password. */
    public static final Pattern zkDigestPattern = Pattern.compile("\\S+:\\S+");

    private static final ProgressListener SILENT = new ProgressListener() {
        @Override
        public void onStart(String srcFile, String targetFile, long totalBytes) {}

        @Override
        public void onProgress(String srcFile, String targetFile, long bytesUploaded, long totalBytes) {}

        @Override
        public void onCompleted(String srcFile, String targetFile, long totalBytes) {}
    };

    /** Submits a topology, which runs until it is killed. */
    public static void submitTopology(String name, Map<String, Object> topoConf, StormTopology topology)
            throws AlreadyAliveException, InvalidTopologyException, AuthorizationException {
        submitTopology(name, topoConf, topology, null, null);
    }

    /** Submits a topology with options, such as to start inactive. */
    public static void submitTopology(
            String name, Map<String, Object> topoConf, StormTopology topology, @Nullable SubmitOptions opts)
            throws AlreadyAliveException, InvalidTopologyException, AuthorizationException {
        submitTopology(name, topoConf, topology, opts, null);
    }

    /** Submits a topology, and tells the listener how the upload of its jar goes. */
    public static void submitTopology(
            String name,
            Map<String, Object> topoConf,
            StormTopology topology,
            @Nullable SubmitOptions opts,
            @Nullable ProgressListener progressListener)
            throws AlreadyAliveException, InvalidTopologyException, AuthorizationException {
        SubmitOptions options = opts != null ? opts : new SubmitOptions(TopologyInitialStatus.ACTIVE);
        if (options.is_set_creds()) {
            refuseCredentials(options.get_creds().get_creds());
        }
        new Submission(name, topoConf, topology, options).run(Objects.requireNonNullElse(progressListener, SILENT));
    }

    /** The same as {@code submitTopology}. */
    public static void submitTopologyAs(
            String name,
            Map<String, Object> topoConf,
            StormTopology topology,
            @Nullable SubmitOptions opts,
            @Nullable ProgressListener progressListener,
            @Nullable String asUser)
            throws AlreadyAliveException, InvalidTopologyException, AuthorizationException {
        submitTopology(name, topoConf, topology, opts, progressListener);
    }

    /** Submits a topology, and shows the upload on standard output. */
    public static void submitTopologyWithProgressBar(String name, Map<String, Object> topoConf, StormTopology topology)
            throws AlreadyAliveException, InvalidTopologyException, AuthorizationException {
        submitTopologyWithProgressBar(name, topoConf, topology, null);
    }

    /** Submits a topology with options, and shows the upload on standard output. */
    public static void submitTopologyWithProgressBar(
            String name, Map<String, Object> topoConf, StormTopology topology, @Nullable SubmitOptions opts)
            throws AlreadyAliveException, InvalidTopologyException, AuthorizationException {
        submitTopology(name, topoConf, topology, opts, new ProgressBar(System.out));
    }

    /** Uploads a jar, and returns the token to give to Nimbus's own {@code submitTopology}. */
    public static String submitJar(Map<String, Object> conf, String localJar) {
        return submitJar(conf, localJar, null);
    }

    /** Uploads a jar, and tells the listener how it goes. */
    public static String submitJar(Map<String, Object> conf, String localJar, @Nullable ProgressListener listener) {
        try (NimbusClient client = NimbusClient.getConfiguredClient(conf)) {
            return submitJarAs(conf, localJar, listener, client);
        }
    }

    /** The same as {@code submitJar}. */
    public static String submitJarAs(
            Map<String, Object> conf, String localJar, @Nullable ProgressListener listener, @Nullable String asUser) {
        return submitJar(conf, localJar, listener);
    }

    /** Uploads a jar over a connection that is already open. */
    public static String submitJarAs(
            Map<String, Object> conf, String localJar, @Nullable ProgressListener listener, NimbusClient client) {
        try {
            return Uploads.jar(
                    client.getClient(), Uploads.readable(localJar), Objects.requireNonNullElse(listener, SILENT));
        } catch (TException e) {
            throw new RuntimeException("Cannot upload " + localJar + ": " + e.getMessage(), e);
        }
    }

    /**
     * Gale does not carry credentials to workers.
     *
     * @return false if there are none to push
     * @throws AuthorizationException if there are some
     */
    public static boolean pushCredentials(String name, Map<String, Object> topoConf, Map<String, String> credentials)
            throws AuthorizationException, NotAliveException, InvalidTopologyException {
        refuseCredentials(credentials);
        return false;
    }

    /** As {@link #pushCredentials(String, Map, Map)}. */
    public static boolean pushCredentials(
            String name, Map<String, Object> topoConf, Map<String, String> credentials, @Nullable String expectedUser)
            throws AuthorizationException, NotAliveException, InvalidTopologyException {
        return pushCredentials(name, topoConf, credentials);
    }

    /** Whether the text has the form of a ZooKeeper digest. */
    public static boolean validateZKDigestPayload(@Nullable String payload) {
        return payload != null && zkDigestPattern.matcher(payload).matches();
    }

    /** The two settings that name a topology's ZooKeeper digest, with a random one unless it has its own. */
    public static Map<String, Object> prepareZookeeperAuthentication(Map<String, Object> conf) {
        Map<String, Object> settings = new HashMap<>();
        settings.put(Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_SCHEME, "digest");
        settings.put(
                Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_PAYLOAD,
                conf.get(Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_PAYLOAD) instanceof String own
                                && validateZKDigestPayload(own)
                        ? own
                        : UUID.randomUUID() + ":" + UUID.randomUUID());
        return settings;
    }

    private static void refuseCredentials(@Nullable Map<String, String> credentials) throws AuthorizationException {
        if (credentials != null && !credentials.isEmpty()) {
            throw new AuthorizationException(
                    "Gale does not carry credentials to workers. Keep them in a file that the workers can read.");
        }
    }

    /** Follows the upload of a jar, on the submitting thread. The target is a token, not a path. */
    public interface ProgressListener {
        /** Called before the first byte is sent. */
        void onStart(String srcFile, String targetFile, long totalBytes);

        /** Called after each chunk. */
        void onProgress(String srcFile, String targetFile, long bytesUploaded, long totalBytes);

        /** Called when Nimbus has the whole file. */
        void onCompleted(String srcFile, String targetFile, long totalBytes);
    }
}
