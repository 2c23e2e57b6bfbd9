package io.gale.nimbus;

import io.gale.cluster.EventSampling;
import io.gale.cluster.LogRequest;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.Records;
import io.gale.cluster.StoredFile;
import io.gale.cluster.SupervisorReport;
import io.gale.cluster.TopologyRecord;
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
import io.gale.generated.UnavailableException;
import io.gale.generated.UserMetric;
import io.gale.generated.WorkerId;
import io.gale.generated.WorkerState;
import io.gale.nimbus.plugins.Notifier;
import io.gale.text.Json;
import io.gale.topology.TopologyNames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.storm.generated.BeginDownloadResult;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.ListBlobsResult;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.NumErrorsChoice;
import org.apache.storm.generated.OwnerResourceSummary;
import org.apache.storm.generated.ReadableBlobMeta;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.generated.TopologyInitialStatus;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.Time;
import org.jspecify.annotations.Nullable;

/** Nimbus's Thrift calls. Each finds its topology and hands the work on. */
final class NimbusService implements Control.Iface {
    private static final Duration LEADER_WAIT = Duration.ofSeconds(3);

    private final Map<String, Object> conf;
    private final Leadership leadership;
    private final Peers peers;
    private final Storage storage;
    private final Submissions submissions;
    private final SupervisorDesk desk;
    private final StatisticsDesk statistics;
    private final Notifier notifier;
    private final LogDesk logs;

    /** Taken on the leader's thread, for statistics to be added on the caller's. */
    private record Found(TopologyInfo info, TopologyRecord topology, Optional<Definition> definition) {}

    private interface Io<T> {
        T run() throws IOException, TException;
    }

    private interface IoAction {
        void run() throws IOException, TException;
    }

    NimbusService(
            Map<String, Object> conf,
            Leadership leadership,
            Peers peers,
            Storage storage,
            Submissions submissions,
            SupervisorDesk desk,
            StatisticsDesk statistics,
            Notifier notifier) {
        this.conf = conf;
        this.leadership = leadership;
        this.peers = peers;
        this.storage = storage;
        this.submissions = submissions;
        this.desk = desk;
        this.statistics = statistics;
        this.notifier = notifier;
        this.logs = new LogDesk(leadership);
    }

    @Override
    public NimbusSummary getLeader() throws TException {
        if (leadership.leads()) {
            return Summaries.nimbus(peers.self(), true);
        }
        try {
            NimbusInfo leader = peers.awaitLeader(LEADER_WAIT)
                    .orElseThrow(() -> new UnavailableException("No Nimbus leads. Is ZooKeeper up?"));
            return Summaries.nimbus(leader, true);
        } catch (InterruptedException e) {
            throw Leadership.interrupted();
        }
    }

    // ---- Submitting

    @Override
    public boolean isTopologyNameAllowed(String name) throws TException {
        return TopologyNames.problem(name).isEmpty()
                && leadership.ask(leader -> leader.ledger().named(name).isEmpty());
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
    public void submitTopology(String name, String uploadedJarLocation, String jsonConf, StormTopology topology)
            throws TException {
        submitTopologyWithOpts(name, uploadedJarLocation, jsonConf, topology, null);
    }

    @Override
    public void submitTopologyWithOpts(
            String name,
            String uploadedJarLocation,
            String jsonConf,
            StormTopology topology,
            @Nullable SubmitOptions options)
            throws TException {
        boolean active = options == null || options.get_initial_status() != TopologyInitialStatus.INACTIVE;
        submissions.submit(name, uploadedJarLocation, jsonConf, topology, active);
        notifier.tell(name, "submitTopology");
        if (active) {
            notifier.tell(name, "activate");
        }
    }

    // ---- Blobs

    @Override
    public String beginCreateBlob(String key, SettableBlobMeta meta) throws TException {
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
    public void createStateInZookeeper(String key) {}

    @Override
    public void cancelBlobUpload(String session) {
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
    public ListBlobsResult listBlobs(String session) throws TException {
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
        return get(() -> desk.findBlobs(keys)).stream().map(Records::write).toList();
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
        leadership.run(leader -> {
            TopologyRecord topology = named(leader, name);
            int waitSecs = options.is_set_wait_secs()
                    ? options.get_wait_secs()
                    : leader.definitionOf(topology)
                            .map(found -> found.defaultWaitSecs(topology.shape()))
                            .orElse(0);
            leader.store(Commands.kill(topology, waitSecs, Time.currentTimeMillis()));
        });
        notifier.tell(name, "killTopology");
    }

    @Override
    public void activate(String name) throws TException {
        leadership.run(leader -> leader.store(Commands.setActive(named(leader, name), true)));
        notifier.tell(name, "activate");
    }

    @Override
    public void deactivate(String name) throws TException {
        leadership.run(leader -> leader.store(Commands.setActive(named(leader, name), false)));
        notifier.tell(name, "deactivate");
    }

    @Override
    public void rebalance(String name, RebalanceOptions options) throws TException {
        leadership.run(leader -> {
            TopologyRecord topology = named(leader, name);
            leader.store(Commands.rebalance(topology, definition(leader, topology), options));
        });
        notifier.tell(name, "rebalance");
    }

    @Override
    public void debug(String name, @Nullable String component, boolean enable, double samplingPercentage)
            throws TException {
        String which = Objects.requireNonNullElse(component, EventSampling.WHOLE_TOPOLOGY);
        EventSampling.Choice choice = new EventSampling.Choice(enable, samplingPercentage);
        leadership.run(leader -> leader.store(Commands.sampleEvents(named(leader, name), which, choice)));
    }

    @Override
    public void setLogConfig(String id, LogConfig config) throws TException {
        leadership.run(
                leader -> leader.store(Commands.setLogLevels(withId(leader, id), config, Time.currentTimeMillis())));
    }

    // ---- Questions

    @Override
    public String getNimbusConf() {
        return Json.write(conf);
    }

    @Override
    public ClusterSummary getClusterInfo() throws TException {
        return leadership.ask(leader -> new Summaries(leader).cluster(peers));
    }

    @Override
    public List<TopologySummary> getTopologySummaries() throws TException {
        return leadership.ask(leader -> new Summaries(leader).topologies());
    }

    @Override
    public List<OwnerResourceSummary> getOwnerResourceSummaries(@Nullable String owner) throws TException {
        return Owners.of(getTopologySummaries(), owner);
    }

    @Override
    public TopologySummary getTopologySummary(String id) throws TException {
        return leadership.ask(leader -> new Summaries(leader).summary(withId(leader, id)));
    }

    @Override
    public TopologySummary getTopologySummaryByName(String name) throws TException {
        return leadership.ask(leader -> new Summaries(leader).summary(named(leader, name)));
    }

    @Override
    public TopologyInfo getTopologyInfo(String id) throws TException {
        return getTopologyInfoWithOpts(id, new GetInfoOptions());
    }

    @Override
    public TopologyInfo getTopologyInfoWithOpts(String id, GetInfoOptions options) throws TException {
        return info(leader -> withId(leader, id), options);
    }

    @Override
    public TopologyInfo getTopologyInfoByName(String name) throws TException {
        return getTopologyInfoByNameWithOpts(name, new GetInfoOptions());
    }

    @Override
    public TopologyInfo getTopologyInfoByNameWithOpts(String name, GetInfoOptions options) throws TException {
        return info(leader -> named(leader, name), options);
    }

    @Override
    public String getTopologyConf(String id) throws TException {
        return leadership.ask(leader -> {
            TopologyRecord topology = withId(leader, id);
            return Json.write(
                    topology.shape().applyTo(definition(leader, topology).conf()));
        });
    }

    @Override
    public StormTopology getTopology(String id) throws TException {
        return getUserTopology(id);
    }

    @Override
    public StormTopology getUserTopology(String id) throws TException {
        return leadership.ask(leader -> {
            TopologyRecord topology = withId(leader, id);
            return definition(leader, topology).topologyIn(topology.shape()).deepCopy();
        });
    }

    @Override
    public LogConfig getLogConfig(String id) throws TException {
        return leadership.ask(leader -> Summaries.logConfig(withId(leader, id)));
    }

    @Override
    public RebalanceProgress getRebalanceProgress(String name) throws TException {
        return leadership.ask(leader -> RebalanceReport.of(leader, named(leader, name)));
    }

    @Override
    public TopologyStatistics getTopologyStatistics(String name, StatisticsWindow window, boolean withExecutors)
            throws TException {
        TopologyRecord topology = leadership.ask(leader -> named(leader, name));
        Definition definition = leadership.ask(leader -> definition(leader, topology));
        return statistics.describe(
                topology, definition, Objects.requireNonNullElse(window, StatisticsWindow.ALL_TIME), withExecutors);
    }

    @Override
    public List<UserMetric> getUserMetrics(String id) throws TException {
        return statistics.metrics().of(leadership.ask(leader -> withId(leader, id)));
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
    public LogChunk readWorkerLogFile(WorkerId worker, String file, long offset, int length) throws TException {
        return logs.read(worker, file, offset, length);
    }

    @Override
    public LogMatches searchWorkerLog(WorkerId worker, String file, String text, long before) throws TException {
        return logs.search(worker, file, text, before);
    }

    @Override
    public String dumpWorkerThreads(WorkerId worker) throws TException {
        return logs.dumpThreads(worker);
    }

    @Override
    public Map<String, List<ErrorInfo>> getTopologyErrors(String id) throws TException {
        return leadership.ask(leader -> new Summaries(leader).errors(withId(leader, id), NumErrorsChoice.ALL));
    }

    @Override
    public List<WorkerState> getWorkerStates(@Nullable String id) throws TException {
        return leadership.ask(leader -> WorkerStates.of(leader, oneOrAll(leader, id)));
    }

    @Override
    public TopologyTimeline getTopologyTimeline(String id, @Nullable String component, StatisticsWindow window)
            throws TException {
        leadership.run(leader -> withId(leader, id));
        return statistics.timeline(id, component, Objects.requireNonNullElse(window, StatisticsWindow.TEN_MINUTES));
    }

    @Override
    public List<TopologyGlance> getTopologyGlances(@Nullable String id) throws TException {
        return leadership.ask(leader -> statistics.glances(leader, oneOrAll(leader, id)));
    }

    // ---- Between daemons

    @Override
    public void report(String supervisorReport) throws TException {
        run(() -> desk.report(Records.read(supervisorReport, SupervisorReport.class)));
    }

    @Override
    public String awaitOrders(String supervisorId, String knownVersion) throws TException {
        return get(() -> Records.write(desk.awaitOrders(supervisorId, knownVersion)));
    }

    @Override
    public String reportOrphan(String supervisorId, String workerReport) throws TException {
        return get(
                () -> Records.write(desk.reportOrphan(supervisorId, Records.read(workerReport, WorkerReport.class))));
    }

    @Override
    public ByteBuffer readFile(String sha256, long offset) throws TException {
        return get(() -> desk.read(sha256, offset));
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

    private TopologyInfo info(Leadership.Query<TopologyRecord> which, GetInfoOptions options) throws TException {
        Found found = leadership.ask(leader -> {
            TopologyRecord topology = which.ask(leader);
            return new Found(
                    new Summaries(leader).info(topology, errorsWanted(options)),
                    topology,
                    leader.definitionOf(topology));
        });
        found.definition().ifPresent(definition -> statistics.addTo(found.info(), found.topology(), definition));
        return found.info();
    }

    private static TopologyRecord named(Leader leader, String name) throws NotAliveException {
        return leader.ledger().named(name).orElseThrow(() -> new NotAliveException(name + " is not alive"));
    }

    private static TopologyRecord withId(Leader leader, String id) throws NotAliveException {
        return Optional.ofNullable(leader.ledger().byId().get(id))
                .orElseThrow(() -> new NotAliveException(id + " is not alive"));
    }

    private static List<TopologyRecord> oneOrAll(Leader leader, @Nullable String id) {
        return leader.ledger().all().stream()
                .filter(topology -> id == null || topology.id().equals(id))
                .toList();
    }

    private static Definition definition(Leader leader, TopologyRecord topology) throws NotAliveException {
        return leader.definitionOf(topology)
                .orElseThrow(
                        () -> new NotAliveException(topology.name() + " is broken: no Nimbus that is up has its jar"));
    }

    private static NumErrorsChoice errorsWanted(@Nullable GetInfoOptions options) {
        return options != null && options.is_set_num_err_choice() ? options.get_num_err_choice() : NumErrorsChoice.ALL;
    }

    private static <T> T get(Io<T> call) throws TException {
        try {
            return call.run();
        } catch (IOException e) {
            throw new UnavailableException(e.getMessage() == null ? e.toString() : e.getMessage());
        }
    }

    private static void run(IoAction action) throws TException {
        get(() -> {
            action.run();
            return true;
        });
    }
}
