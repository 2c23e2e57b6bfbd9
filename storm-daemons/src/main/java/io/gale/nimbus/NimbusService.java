package io.gale.nimbus;

import static io.gale.nimbus.Refusals.get;
import static io.gale.nimbus.Refusals.run;
import static io.gale.nimbus.TopologyDesk.Which.named;
import static io.gale.nimbus.TopologyDesk.Which.withId;

import io.gale.cluster.EventSampling;
import io.gale.cluster.LogRequest;
import io.gale.cluster.Records;
import io.gale.cluster.StoredFile;
import io.gale.cluster.SupervisorReport;
import io.gale.cluster.WorkerReport;
import io.gale.generated.Control;
import io.gale.generated.FileReference;
import io.gale.generated.LogChunk;
import io.gale.generated.LogFile;
import io.gale.generated.LogMatches;
import io.gale.generated.RebalanceProgress;
import io.gale.generated.StateOwner;
import io.gale.generated.StateWrite;
import io.gale.generated.StatisticsWindow;
import io.gale.generated.StoredState;
import io.gale.generated.TopologyGlance;
import io.gale.generated.TopologyStatistics;
import io.gale.generated.TopologyTimeline;
import io.gale.generated.UserMetric;
import io.gale.generated.WorkerId;
import io.gale.generated.WorkerState;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.BeginDownloadResult;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.ListBlobsResult;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.OwnerResourceSummary;
import org.apache.storm.generated.ReadableBlobMeta;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Nimbus's Thrift calls, each handed to the part that does its work. An argument that a client may leave out is {@link
 * Nullable} here, and {@link CallProcessor} refuses a call that lacks any other.
 */
final class NimbusService implements Control.Iface {
    private final ClusterDesk cluster;
    private final TopologyDesk topologies;
    private final CommandDesk commands;
    private final Submissions submissions;
    private final Storage storage;
    private final LogDesk logs;
    private final SupervisorDesk supervisors;

    NimbusService(
            ClusterDesk cluster,
            TopologyDesk topologies,
            CommandDesk commands,
            Submissions submissions,
            Storage storage,
            LogDesk logs,
            SupervisorDesk supervisors) {
        this.cluster = cluster;
        this.topologies = topologies;
        this.commands = commands;
        this.submissions = submissions;
        this.storage = storage;
        this.logs = logs;
        this.supervisors = supervisors;
    }

    // ---- Submitting

    @Override
    public boolean isTopologyNameAllowed(@Nullable String name) throws TException {
        return submissions.allows(name);
    }

    @Override
    public String beginFileUpload() throws TException {
        return get(() -> storage.inbox().begin(null));
    }

    @Override
    public void uploadChunk(String location, ByteBuffer chunk) throws TException {
        run(() -> storage.inbox().append(location, chunk));
    }

    @Override
    public void finishFileUpload(String location) throws TException {
        run(() -> storage.inbox().finish(location));
    }

    @Override
    public void submitTopology(
            String name, @Nullable String uploadedJarLocation, String jsonConf, StormTopology topology)
            throws TException {
        submitTopologyWithOpts(name, uploadedJarLocation, jsonConf, topology, null);
    }

    @Override
    public void submitTopologyWithOpts(
            String name,
            @Nullable String uploadedJarLocation,
            String jsonConf,
            StormTopology topology,
            @Nullable SubmitOptions options)
            throws TException {
        submissions.submit(name, uploadedJarLocation, jsonConf, topology, options);
    }

    // ---- Blobs

    @Override
    public String beginCreateBlob(String key, @Nullable SettableBlobMeta meta) throws TException {
        return get(() -> storage.blobs().beginCreate(key, meta));
    }

    @Override
    public String beginUpdateBlob(String key) throws TException {
        return get(() -> storage.blobs().beginUpdate(key));
    }

    @Override
    public void uploadBlobChunk(String session, ByteBuffer chunk) throws TException {
        uploadChunk(session, chunk);
    }

    @Override
    public void finishBlobUpload(String session) throws TException {
        run(() -> storage.blobs().finish(session));
    }

    /** Storm's client calls this after each blob, to have it replicated. Here that is done by then. */
    @Override
    public void createStateInZookeeper(@Nullable String key) {}

    @Override
    public void cancelBlobUpload(@Nullable String session) {
        storage.inbox().discard(session);
    }

    @Override
    public ReadableBlobMeta getBlobMeta(String key) throws TException {
        return storage.blobs().meta(key);
    }

    @Override
    public void setBlobMeta(String key, SettableBlobMeta meta) throws TException {
        storage.blobs().setMeta(key, meta);
    }

    @Override
    public boolean isRemoteBlobExists(String blobKey) throws TException {
        return storage.blobs().exists(blobKey);
    }

    @Override
    public BeginDownloadResult beginBlobDownload(String key) throws TException {
        return get(() -> storage.downloads().begin(key));
    }

    @Override
    public ByteBuffer downloadBlobChunk(String session) throws TException {
        return get(() -> storage.downloads().nextChunk(session));
    }

    @Override
    public ListBlobsResult listBlobs(@Nullable String session) throws TException {
        return storage.blobs().list(session);
    }

    @Override
    public int getBlobReplication(String key) throws TException {
        return get(() -> storage.blobs().copies(key));
    }

    @Override
    public int updateBlobReplication(String key, int replication) throws TException {
        storage.blobs().setReplication(key, replication);
        return getBlobReplication(key);
    }

    @Override
    public void deleteBlob(String key) throws TException {
        storage.blobs().delete(key);
    }

    @Override
    public List<String> findBlobs(List<String> keys) throws TException {
        return get(() -> supervisors.findBlobs(keys)).stream()
                .map(Records::write)
                .toList();
    }

    // ---- State

    @Override
    public long recoverCheckpoints(StateOwner owner) throws TException {
        return storage.states().recover(owner);
    }

    @Override
    public long beginCheckpoint(StateOwner owner) throws TException {
        return storage.states().begin(owner);
    }

    @Override
    public boolean commitCheckpoint(StateOwner owner, long txid) throws TException {
        return get(() -> storage.states().commit(owner, txid));
    }

    @Override
    public StoredState readState(StateOwner owner, String namespaceId) throws TException {
        return storage.states().read(owner, namespaceId);
    }

    @Override
    public void writeState(StateOwner owner, StateWrite write) throws TException {
        run(() -> storage.states().write(owner, write));
    }

    // ---- Commands

    @Override
    public void killTopology(String name) throws TException {
        killTopologyWithOpts(name, new KillOptions());
    }

    @Override
    public void killTopologyWithOpts(String name, KillOptions options) throws TException {
        commands.kill(name, options);
    }

    @Override
    public void activate(String name) throws TException {
        commands.setActive(name, true);
    }

    @Override
    public void deactivate(String name) throws TException {
        commands.setActive(name, false);
    }

    @Override
    public void rebalance(String name, RebalanceOptions options) throws TException {
        commands.rebalance(name, options);
    }

    @Override
    public void debug(String name, @Nullable String component, boolean enable, double samplingPercentage)
            throws TException {
        commands.sampleEvents(name, component, new EventSampling.Choice(enable, samplingPercentage));
    }

    @Override
    public void setLogConfig(String id, LogConfig config) throws TException {
        commands.setLogLevels(id, config);
    }

    // ---- Questions

    @Override
    public NimbusSummary getLeader() throws TException {
        return cluster.leader();
    }

    @Override
    public String getNimbusConf() {
        return cluster.conf();
    }

    @Override
    public ClusterSummary getClusterInfo() throws TException {
        return cluster.summary();
    }

    @Override
    public List<TopologySummary> getTopologySummaries() throws TException {
        return cluster.topologies();
    }

    @Override
    public List<OwnerResourceSummary> getOwnerResourceSummaries(@Nullable String owner) throws TException {
        return Owners.of(getTopologySummaries(), owner);
    }

    @Override
    public TopologySummary getTopologySummary(String id) throws TException {
        return topologies.summary(withId(id));
    }

    @Override
    public TopologySummary getTopologySummaryByName(String name) throws TException {
        return topologies.summary(named(name));
    }

    @Override
    public TopologyInfo getTopologyInfo(String id) throws TException {
        return topologies.info(withId(id), null);
    }

    @Override
    public TopologyInfo getTopologyInfoWithOpts(String id, @Nullable GetInfoOptions options) throws TException {
        return topologies.info(withId(id), options);
    }

    @Override
    public TopologyInfo getTopologyInfoByName(String name) throws TException {
        return topologies.info(named(name), null);
    }

    @Override
    public TopologyInfo getTopologyInfoByNameWithOpts(String name, @Nullable GetInfoOptions options) throws TException {
        return topologies.info(named(name), options);
    }

    @Override
    public String getTopologyConf(String id) throws TException {
        return topologies.conf(withId(id));
    }

    @Override
    public StormTopology getTopology(String id) throws TException {
        return getUserTopology(id);
    }

    @Override
    public StormTopology getUserTopology(String id) throws TException {
        return topologies.structure(withId(id));
    }

    @Override
    public LogConfig getLogConfig(String id) throws TException {
        return topologies.logLevels(withId(id));
    }

    @Override
    public RebalanceProgress getRebalanceProgress(String name) throws TException {
        return topologies.rebalanceProgress(named(name));
    }

    @Override
    public TopologyStatistics getTopologyStatistics(
            String name, @Nullable StatisticsWindow window, boolean withExecutors) throws TException {
        return topologies.statistics(named(name), window, withExecutors);
    }

    @Override
    public List<UserMetric> getUserMetrics(String id) throws TException {
        return topologies.userMetrics(withId(id));
    }

    @Override
    public LogChunk readWorkerLog(String topologyId, String host, int port, long offset, int length) throws TException {
        return readWorkerLogFile(new WorkerId(topologyId, host, port), LogRequest.WORKER_LOG, offset, length);
    }

    @Override
    public List<LogFile> listWorkerLogs(WorkerId worker) throws TException {
        return logs.list(worker);
    }

    @Override
    public LogChunk readWorkerLogFile(WorkerId worker, @Nullable String file, long offset, int length)
            throws TException {
        return logs.read(worker, file, offset, length);
    }

    @Override
    public LogMatches searchWorkerLog(WorkerId worker, @Nullable String file, @Nullable String text, long before)
            throws TException {
        return logs.search(worker, file, text, before);
    }

    @Override
    public String dumpWorkerThreads(WorkerId worker) throws TException {
        return logs.dumpThreads(worker);
    }

    @Override
    public Map<String, List<ErrorInfo>> getTopologyErrors(String id) throws TException {
        return topologies.errors(withId(id));
    }

    @Override
    public List<WorkerState> getWorkerStates(@Nullable String id) throws TException {
        return topologies.workers(id);
    }

    @Override
    public TopologyTimeline getTopologyTimeline(
            String id, @Nullable String component, @Nullable StatisticsWindow window) throws TException {
        return topologies.timeline(withId(id), component, window);
    }

    @Override
    public List<TopologyGlance> getTopologyGlances(@Nullable String id) throws TException {
        return topologies.glances(id);
    }

    // ---- Between daemons

    @Override
    public void report(String supervisorReport) throws TException {
        run(() -> supervisors.report(Records.read(supervisorReport, SupervisorReport.class)));
    }

    @Override
    public String awaitOrders(String supervisorId, String knownVersion) throws TException {
        return get(() -> Records.write(supervisors.awaitOrders(supervisorId, knownVersion)));
    }

    @Override
    public String reportOrphan(String supervisorId, String workerReport) throws TException {
        return get(() ->
                Records.write(supervisors.reportOrphan(supervisorId, Records.read(workerReport, WorkerReport.class))));
    }

    @Override
    public ByteBuffer readFile(String sha256, long offset) throws TException {
        return get(() -> supervisors.read(sha256, offset));
    }

    @Override
    public List<FileReference> listNeededFiles() throws TException {
        return storage.keeper().needed().stream().map(StoredFile::toReference).toList();
    }

    @Override
    public void replicateFiles(List<FileReference> files) throws TException {
        for (FileReference file : files) {
            run(() -> storage.replication().fetch(StoredFile.from(file)));
        }
    }
}
