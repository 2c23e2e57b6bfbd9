package io.gale.nimbus;

import io.gale.cluster.ClusterStore;
import io.gale.cluster.EventLoop;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.NimbusLink;
import io.gale.cluster.TopologyRecord;
import io.gale.config.Settings;
import io.gale.generated.Control;
import io.gale.nimbus.plugins.ClusterMetrics;
import io.gale.nimbus.plugins.Notifier;
import io.gale.nimbus.plugins.Validator;
import io.gale.scheduler.Scheduling;
import io.gale.stats.Chronicle;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.thrift.TException;

/** A Nimbus without a port or a store of its own: what a daemon and a local cluster have in common. */
public final class NimbusCore implements AutoCloseable {
    private static final long HOUSEKEEPING_MILLIS = 2_000;

    private final Scheduling scheduling;
    private final Peers peers;
    private final Inbox inbox;
    private final FileKeeper keeper;
    private final BlobDesk blobs;
    private final Leadership leadership;
    private final StatisticsDesk statistics;
    private final SupervisorDesk desk;
    private final NimbusService service;
    private final Notifier notifier;
    private final ClusterMetrics clusterMetrics;
    private final EventLoop housekeeping = new EventLoop("nimbus-files");
    private final EventLoop sampling = new EventLoop("nimbus-history");

    /**
     * Makes a Nimbus that does nothing until it joins a cluster.
     *
     * @param local whether its workers are threads of this JVM, so that topologies need no jars
     * @throws io.gale.config.ConfigException if the scheduler or another plug-in cannot be loaded
     */
    public NimbusCore(Map<String, Object> conf, NimbusInfo self, Path folder, boolean local) throws IOException {
        Settings settings = new Settings(conf);
        Patience patience = Patience.of(settings);
        FileStore files = new FileStore(folder.resolve("files"));
        inbox = new Inbox(
                folder.resolve("inbox"), Duration.ofSeconds(settings.integer("nimbus.inbox.jar.expiration.secs")));
        scheduling = Scheduling.of(conf);
        peers = new Peers(self);
        Replication replication = new Replication(conf, peers, files);
        leadership = new Leadership(patience, scheduling, files);
        statistics = new StatisticsDesk(folder.resolve("statistics"));
        desk = new SupervisorDesk(leadership, files, statistics);
        Validator validator = new Validator(conf);
        notifier = new Notifier(conf);
        Submissions submissions =
                new Submissions(conf, local, leadership, inbox, files, replication, validator, notifier);
        Downloads downloads = new Downloads(leadership, files, replication);
        keeper = new FileKeeper(leadership, files, replication, downloads);
        blobs = new BlobDesk(settings, leadership, inbox, files, replication);
        Storage storage = new Storage(
                inbox, replication, keeper, blobs, downloads, new StateDesk(leadership, inbox, files, replication));
        ShownSettings shown = new ShownSettings(conf);
        service = new NimbusService(
                new ClusterDesk(leadership, peers, shown),
                new TopologyDesk(leadership, statistics, shown),
                new CommandDesk(leadership, notifier),
                submissions,
                storage,
                new LogDesk(leadership),
                desk);
        clusterMetrics = new ClusterMetrics(conf, () -> ifLeading(leader -> new Summaries(leader).cluster(peers)));
    }

    /** Stands for election, and serves as the leader or as a standby from then on. The caller closes the store. */
    public void join(ClusterStore store) throws IOException {
        store.standForElection(peers.self(), leadership);
        store.watchNimbuses(peers::update);
        store.watchSupervisors(leadership::supervisorsListed);
        housekeeping.every(HOUSEKEEPING_MILLIS, this::keepHouse);
        sampling.every(Chronicle.SAMPLE_EVERY.toMillis(), () -> statistics.sample(leadership));
    }

    /** Returns what clients call. */
    public Control.Iface service() {
        return service;
    }

    /** Returns what a supervisor in this JVM calls. */
    public NimbusLink link() {
        return desk;
    }

    /** Returns the topologies, unless this Nimbus does not lead, or has yet to schedule or to remove one of them. */
    public Optional<List<TopologyRecord>> scheduledTopologies() {
        return ifLeading(leader -> {
                    List<TopologyRecord> all = List.copyOf(leader.ledger().all());
                    return Optional.of(all).filter(unused -> all.stream().allMatch(leader::hasDealtWith));
                })
                .flatMap(all -> all);
    }

    @Override
    public void close() {
        clusterMetrics.close();
        notifier.close();
        leadership.close();
        housekeeping.close();
        sampling.close();
        scheduling.close();
        inbox.close();
    }

    private <T> Optional<T> ifLeading(Leadership.Query<T> query) {
        try {
            return leadership.leads() ? Optional.of(leadership.ask(query)) : Optional.empty();
        } catch (TException deposedMeanwhile) {
            return Optional.empty();
        }
    }

    private void keepHouse() {
        inbox.expire(System.nanoTime());
        blobs.expire();
        if (!leadership.leads()) {
            peers.all().stream().findFirst().filter(peers.others()::contains).ifPresent(keeper::follow);
            return;
        }
        try {
            keeper.lead();
            statistics.retain(
                    leadership.ask(leader -> List.copyOf(leader.ledger().all())));
        } catch (TException deposedMeanwhile) {
            // The next round follows the new leader.
        }
    }
}
