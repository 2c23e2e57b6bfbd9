package org.apache.storm;

import io.gale.boot.EngineLoader;
import io.gale.boot.LocalClusters;
import io.gale.client.Submission;
import io.gale.config.ConfigFiles;
import io.gale.config.ConfigRules;
import io.gale.testing.Track;
import io.gale.text.Json;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.storm.generated.BeginDownloadResult;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.ListBlobsResult;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.OwnerResourceSummary;
import org.apache.storm.generated.ReadableBlobMeta;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologyInitialStatus;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.testing.TrackedTopology;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.DRPCClient;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Time;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * A whole cluster in this JVM, with workers as threads. It runs the code of a real cluster, but needs no ZooKeeper and
 * opens no port.
 *
 * <pre>{@code
 * try (LocalCluster cluster = new LocalCluster()) {
 *     cluster.submitTopology("words", conf, builder.createTopology());
 *     ...
 * }
 * }</pre>
 *
 * <p>Spouts and bolts are serialized as they would be for a real cluster, but share static fields. One that throws has
 * its error recorded and its worker restarted. While the cluster is open it keeps the JVM alive, and
 * {@code StormSubmitter} and {@link NimbusClient} talk to it.
 */
public class LocalCluster implements ILocalClusterTrackedTopologyAware, Nimbus.Iface {
    /** Kills with no wait. */
    public static final KillOptions KILL_NOW = new KillOptions();

    static {
        KILL_NOW.set_wait_secs(0);
    }

    private final Map<String, Object> daemonConf;
    private final LocalClusters.Running cluster;
    private final Nimbus.Iface nimbus;
    private final NimbusClient.@Nullable LocalOverride override;
    private final Time.@Nullable SimulatedTime time;
    private final @Nullable String trackId;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    /** Starts a cluster of two supervisors with three slots each. */
    public LocalCluster() throws Exception {
        this(new Builder().withDaemonConf(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true));
    }

    /** Starts a cluster whose topologies find this ZooKeeper in their settings. The cluster itself needs none. */
    public LocalCluster(String zkHost, Long zkPort) throws Exception {
        this(new Builder()
                .withDaemonConf(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true)
                .withDaemonConf(Config.STORM_ZOOKEEPER_SERVERS, List.of(zkHost))
                .withDaemonConf(Config.STORM_ZOOKEEPER_PORT, zkPort));
    }

    private LocalCluster(Builder builder) throws IOException {
        daemonConf = builder.daemonConf();
        cluster = EngineLoader.service(LocalClusters.class)
                .start(daemonConf, builder.supervisorPorts(), builder.nimbusDaemon);
        nimbus = cluster.nimbus();
        if (builder.nimbusDaemon) {
            daemonConf.put(Config.NIMBUS_THRIFT_PORT, cluster.port());
        }
        override = builder.nimbusDaemon ? null : new NimbusClient.LocalOverride(nimbus);
        time = builder.simulatedTime ? new Time.SimulatedTime() : null;
        trackId = builder.trackId;
        // Programs for Storm submit, return from main, and count on running on.
        Thread keeper = new Thread(closed::join, "local-cluster");
        keeper.setDaemon(false);
        keeper.start();
    }

    /**
     * Runs a program's {@code main} as {@link #withLocalModeOverride} does.
     *
     * @param args the class, then its arguments. {@code --local-ttl SECONDS} among them replaces the default of 20
     */
    public static void main(String[] args) throws Exception {
        List<String> rest = new ArrayList<>(List.of(args));
        int flag = rest.indexOf("--local-ttl");
        long ttlSecs = 20;
        if (flag >= 0 && flag + 1 < rest.size()) {
            ttlSecs = Long.parseLong(rest.get(flag + 1));
            rest.subList(flag, flag + 2).clear();
        }
        if (rest.isEmpty()) {
            throw new IllegalArgumentException("Name the class whose main is to be run");
        }
        Method main = Class.forName(rest.remove(0)).getMethod("main", String[].class);
        withLocalModeOverride(() -> main.invoke(null, (Object) rest.toArray(String[]::new)), ttlSecs);
    }

    /** Like {@link #withLocalModeOverride(Callable, long, Map)}, with no more settings. */
    public static <T> T withLocalModeOverride(Callable<T> program, long ttlSec) throws Exception {
        return withLocalModeOverride(program, ttlSec, Map.of());
    }

    /**
     * Runs a program whose submits and calls, DRPC's too, stay in this JVM. Its topologies run on for so many seconds.
     *
     * @return what the program returns
     */
    @SuppressWarnings("try") // The override acts by being open.
    public static <T> T withLocalModeOverride(
            Callable<T> program, long ttlSec, @Nullable Map<String, Object> daemonConf) throws Exception {
        Builder builder = new Builder()
                .withDaemonConf(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true)
                .withDaemonConf(daemonConf == null ? Map.of() : daemonConf);
        try (LocalDRPC drpc = new LocalDRPC();
                DRPCClient.LocalOverride calls = new DRPCClient.LocalOverride(drpc);
                LocalCluster cluster = builder.build()) {
            T result = program.call();
            TimeUnit.SECONDS.sleep(ttlSec);
            return result;
        }
    }

    /** Returns the settings that Nimbus and the supervisors run with. */
    public Map<String, Object> getDaemonConf() {
        return new HashMap<>(daemonConf);
    }

    @Override
    public LocalTopology submitTopology(String topologyName, Map<String, Object> conf, StormTopology topology)
            throws TException {
        return submitTopologyWithOpts(topologyName, conf, topology, new SubmitOptions(TopologyInitialStatus.ACTIVE));
    }

    @Override
    public LocalTopology submitTopologyWithOpts(
            String topologyName, Map<String, Object> conf, StormTopology topology, SubmitOptions submitOpts)
            throws TException {
        Map<String, Object> own = conf == null ? Map.of() : conf;
        Submission.requireJson(own);
        nimbus.submitTopologyWithOpts(topologyName, "", Json.write(own), topology, submitOpts);
        return new LocalTopology(topologyName, topology);
    }

    @Override
    public LocalTopology submitTopology(String topologyName, Map<String, Object> conf, TrackedTopology topology)
            throws TException {
        return submitTopology(topologyName, conf, topology.getTopology());
    }

    @Override
    public LocalTopology submitTopologyWithOpts(
            String topologyName, Map<String, Object> conf, TrackedTopology topology, SubmitOptions submitOpts)
            throws TException {
        return submitTopologyWithOpts(topologyName, conf, topology.getTopology(), submitOpts);
    }

    @Override
    public @Nullable String getTrackedId() {
        return trackId;
    }

    /** Returns the port that Nimbus listens on, or 0 unless the cluster was built {@code withNimbusDaemon}. */
    public int getThriftServerPort() {
        return cluster.port();
    }

    /** Gale only. Returns what spouts, bolts and hooks have thrown to end a worker, oldest first: the first thousand. */
    public List<Throwable> getWorkerFailures() {
        return cluster.failures();
    }

    /** Stops a supervisor and its workers. Their executors move to the slots that are left. */
    public void killSupervisor(String id) {
        cluster.killSupervisor(id);
    }

    /** Like {@link #waitForIdle(long)}, for {@link Testing#TEST_TIMEOUT_MS} at most. */
    public void waitForIdle() throws InterruptedException {
        waitForIdle(Testing.TEST_TIMEOUT_MS);
    }

    /**
     * Waits until every worker has started, and nothing more can happen before there is new input or time moves on. It
     * stops waiting for spouts that still emit after a second.
     *
     * @throws AssertionError at the timeout
     */
    public void waitForIdle(long timeoutMs) throws InterruptedException {
        cluster.awaitIdle(timeoutMs);
    }

    @Override
    public void advanceClusterTime(int secs) throws InterruptedException {
        advanceClusterTime(secs, 1);
    }

    @Override
    public void advanceClusterTime(int secs, int step) throws InterruptedException {
        if (!Time.isSimulating()) {
            throw new IllegalStateException(
                    "Time is not simulated. Build the cluster with new LocalCluster.Builder().withSimulatedTime().");
        }
        Builder.atLeast(1, step, "step");
        waitForIdle();
        for (int left = secs; left > 0; left -= step) {
            Time.advanceTimeSecs(Math.min(step, left));
            waitForIdle();
        }
    }

    @Override
    public void shutdown() {
        try {
            close();
        } catch (Exception e) {
            throw new IllegalStateException("Cannot stop the local cluster", e);
        }
    }

    /** Closes every task, stops every thread and removes the cluster's files. Closing again does nothing. */
    @Override
    public synchronized void close() throws Exception {
        if (closed.isDone()) {
            return;
        }
        try (override;
                time) {
            cluster.close();
        } finally {
            if (trackId != null) {
                Track.forget(trackId);
            }
            closed.complete(true);
        }
    }

    @Override
    public NimbusSummary getLeader() throws TException {
        return nimbus.getLeader();
    }

    @Override
    public boolean isTopologyNameAllowed(String name) throws TException {
        return nimbus.isTopologyNameAllowed(name);
    }

    @Override
    public String beginFileUpload() throws TException {
        return nimbus.beginFileUpload();
    }

    @Override
    public void uploadChunk(String location, ByteBuffer chunk) throws TException {
        nimbus.uploadChunk(location, chunk);
    }

    @Override
    public void finishFileUpload(String location) throws TException {
        nimbus.finishFileUpload(location);
    }

    @Override
    public void submitTopology(String name, String uploadedJarLocation, String jsonConf, StormTopology topology)
            throws TException {
        nimbus.submitTopology(name, uploadedJarLocation, jsonConf, topology);
    }

    @Override
    public void submitTopologyWithOpts(
            String name, String uploadedJarLocation, String jsonConf, StormTopology topology, SubmitOptions options)
            throws TException {
        nimbus.submitTopologyWithOpts(name, uploadedJarLocation, jsonConf, topology, options);
    }

    @Override
    public void killTopology(String name) throws TException {
        nimbus.killTopology(name);
    }

    @Override
    public void killTopologyWithOpts(String name, KillOptions options) throws TException {
        nimbus.killTopologyWithOpts(name, options);
    }

    @Override
    public void activate(String name) throws TException {
        nimbus.activate(name);
    }

    @Override
    public void deactivate(String name) throws TException {
        nimbus.deactivate(name);
    }

    @Override
    public void rebalance(String name, RebalanceOptions options) throws TException {
        nimbus.rebalance(name, options);
    }

    @Override
    public void debug(String name, String component, boolean enable, double samplingPercentage) throws TException {
        nimbus.debug(name, component, enable, samplingPercentage);
    }

    @Override
    public String getNimbusConf() throws TException {
        return nimbus.getNimbusConf();
    }

    @Override
    public ClusterSummary getClusterInfo() throws TException {
        return nimbus.getClusterInfo();
    }

    @Override
    public List<TopologySummary> getTopologySummaries() throws TException {
        return nimbus.getTopologySummaries();
    }

    @Override
    public List<OwnerResourceSummary> getOwnerResourceSummaries(@Nullable String owner) throws TException {
        return nimbus.getOwnerResourceSummaries(owner);
    }

    @Override
    public TopologySummary getTopologySummary(String id) throws TException {
        return nimbus.getTopologySummary(id);
    }

    @Override
    public TopologySummary getTopologySummaryByName(String name) throws TException {
        return nimbus.getTopologySummaryByName(name);
    }

    @Override
    public TopologyInfo getTopologyInfo(String id) throws TException {
        return nimbus.getTopologyInfo(id);
    }

    @Override
    public TopologyInfo getTopologyInfoWithOpts(String id, GetInfoOptions options) throws TException {
        return nimbus.getTopologyInfoWithOpts(id, options);
    }

    @Override
    public TopologyInfo getTopologyInfoByName(String name) throws TException {
        return nimbus.getTopologyInfoByName(name);
    }

    @Override
    public TopologyInfo getTopologyInfoByNameWithOpts(String name, GetInfoOptions options) throws TException {
        return nimbus.getTopologyInfoByNameWithOpts(name, options);
    }

    @Override
    public String getTopologyConf(String id) throws TException {
        return nimbus.getTopologyConf(id);
    }

    @Override
    public StormTopology getTopology(String id) throws TException {
        return nimbus.getTopology(id);
    }

    @Override
    public StormTopology getUserTopology(String id) throws TException {
        return nimbus.getUserTopology(id);
    }

    @Override
    public void setLogConfig(String name, LogConfig config) throws TException {
        nimbus.setLogConfig(name, config);
    }

    @Override
    public LogConfig getLogConfig(String name) throws TException {
        return nimbus.getLogConfig(name);
    }

    @Override
    public ReadableBlobMeta getBlobMeta(String key) throws TException {
        return nimbus.getBlobMeta(key);
    }

    @Override
    public String beginCreateBlob(String key, SettableBlobMeta meta) throws TException {
        return nimbus.beginCreateBlob(key, meta);
    }

    @Override
    public void uploadBlobChunk(String session, ByteBuffer chunk) throws TException {
        nimbus.uploadBlobChunk(session, chunk);
    }

    @Override
    public void finishBlobUpload(String session) throws TException {
        nimbus.finishBlobUpload(session);
    }

    @Override
    public void createStateInZookeeper(String key) throws TException {
        nimbus.createStateInZookeeper(key);
    }

    @Override
    public void cancelBlobUpload(String session) throws TException {
        nimbus.cancelBlobUpload(session);
    }

    @Override
    public void deleteBlob(String key) throws TException {
        nimbus.deleteBlob(key);
    }

    @Override
    public String beginUpdateBlob(String key) throws TException {
        return nimbus.beginUpdateBlob(key);
    }

    @Override
    public void setBlobMeta(String key, SettableBlobMeta meta) throws TException {
        nimbus.setBlobMeta(key, meta);
    }

    @Override
    public boolean isRemoteBlobExists(String blobKey) throws TException {
        return nimbus.isRemoteBlobExists(blobKey);
    }

    @Override
    public BeginDownloadResult beginBlobDownload(String key) throws TException {
        return nimbus.beginBlobDownload(key);
    }

    @Override
    public ByteBuffer downloadBlobChunk(String session) throws TException {
        return nimbus.downloadBlobChunk(session);
    }

    @Override
    public ListBlobsResult listBlobs(String session) throws TException {
        return nimbus.listBlobs(session);
    }

    @Override
    public int getBlobReplication(String key) throws TException {
        return nimbus.getBlobReplication(key);
    }

    @Override
    public int updateBlobReplication(String key, int replication) throws TException {
        return nimbus.updateBlobReplication(key, replication);
    }

    /** Sets up a cluster. Unlike the constructors, it turns message timeouts off unless a setting says otherwise. */
    public static class Builder {
        private final Map<String, Object> settings = new HashMap<>();
        private int supervisors = 2;
        private int portsPerSupervisor = 3;
        private int firstPort = 1024;
        private boolean nimbusDaemon;
        private boolean simulatedTime;
        private @Nullable String trackId;

        public Builder() {}

        /** Sets the number of supervisors. */
        public Builder withSupervisors(int count) {
            supervisors = atLeast(0, count, "supervisors");
            return this;
        }

        /** Sets the number of slots that each supervisor has. */
        public Builder withPortsPerSupervisor(int count) {
            portsPerSupervisor = atLeast(0, count, "ports per supervisor");
            return this;
        }

        /** Sets the port of the first slot. Ports only name the workers. */
        public Builder withSupervisorSlotPortMin(Number port) {
            firstPort = atLeast(1, port.intValue(), "first port");
            return this;
        }

        /** Adds settings, over those of storm.yaml. */
        public Builder withDaemonConf(@Nullable Map<String, Object> conf) {
            if (conf != null) {
                settings.putAll(conf);
            }
            return this;
        }

        /** Adds one setting. */
        public Builder withDaemonConf(String key, Object value) {
            settings.put(key, value);
            return this;
        }

        /** Has Nimbus listen on {@code nimbus.thrift.port} of loopback. Clients then reach it there, and only there. */
        public Builder withNimbusDaemon() {
            return withNimbusDaemon(true);
        }

        /** Like {@link #withNimbusDaemon()}, if true. */
        public Builder withNimbusDaemon(@Nullable Boolean listen) {
            nimbusDaemon = Boolean.TRUE.equals(listen);
            return this;
        }

        /** Stops {@link Time} in this JVM while the cluster is open, but for {@link #advanceClusterTime(int)}. */
        public Builder withSimulatedTime() {
            return withSimulatedTime(true);
        }

        /** Like {@link #withSimulatedTime()}, if true. */
        public Builder withSimulatedTime(boolean simulate) {
            simulatedTime = simulate;
            return this;
        }

        /** Lets the cluster run a {@link TrackedTopology}. */
        public Builder withTracked() {
            return withTracked(Utils.uuid());
        }

        /** Like {@link #withTracked()}, counting under this id. */
        public Builder withTracked(@Nullable String id) {
            trackId = id;
            return this;
        }

        /** Starts the cluster. */
        public LocalCluster build() throws Exception {
            return new LocalCluster(this);
        }

        private Map<String, Object> daemonConf() {
            Map<String, Object> conf = ConfigFiles.load();
            conf.put(Config.TOPOLOGY_SKIP_MISSING_KRYO_REGISTRATIONS, true);
            conf.put(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, false);
            conf.put(Config.TOPOLOGY_TRIDENT_BATCH_EMIT_INTERVAL_MILLIS, 50);
            // A local run keeps off the progress of the real topologies that its storm.yaml may lead to.
            conf.put(Config.TRANSACTIONAL_ZOOKEEPER_SERVERS, settings.get(Config.STORM_ZOOKEEPER_SERVERS));
            conf.putAll(settings);
            conf.put(Config.STORM_CLUSTER_MODE, "local");
            ConfigRules.check(conf);
            return conf;
        }

        private List<List<Integer>> supervisorPorts() {
            return IntStream.range(0, supervisors)
                    .map(index -> firstPort + index * portsPerSupervisor)
                    .mapToObj(first -> IntStream.range(first, first + portsPerSupervisor)
                            .boxed()
                            .toList())
                    .toList();
        }

        private static int atLeast(int least, int value, String what) {
            if (value < least) {
                throw new IllegalArgumentException("The " + what + " must be " + least + " or more, not " + value);
            }
            return value;
        }
    }

    /** A topology that runs in this cluster. Closing it kills it with no wait. */
    public class LocalTopology extends StormTopology implements ILocalTopology {
        private static final long serialVersionUID = 1;

        private final String name;

        public LocalTopology(String name, StormTopology topology) {
            super(topology);
            this.name = name;
        }

        @Override
        public void close() throws TException {
            killTopologyWithOpts(name, KILL_NOW);
        }
    }
}
