package io.gale.nimbus;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gale.blob.BlobUse;
import io.gale.cluster.Shape;
import io.gale.cluster.StoredFile;
import io.gale.cluster.Submission;
import io.gale.cluster.TopologyRecord;
import io.gale.config.KeyLocation;
import io.gale.config.Settings;
import io.gale.generated.UnavailableException;
import io.gale.nimbus.plugins.Notifier;
import io.gale.nimbus.plugins.Validator;
import io.gale.serialization.Kryos;
import io.gale.text.Json;
import io.gale.topology.Components;
import io.gale.topology.TaskLayout;
import io.gale.topology.TopologyNames;
import io.gale.topology.TopologyValidator;
import io.gale.trident.plan.Claims;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.Config;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInitialStatus;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes topologies in, on the caller's thread: checks them, stores and replicates their files, and last writes their
 * record. Until that write, a failure leaves only files that nothing needs, and those are swept away.
 */
final class Submissions {
    private static final Logger LOG = LoggerFactory.getLogger(Submissions.class);

    /** So that the client can be told at once if slots are short. */
    private static final Duration FIRST_PLAN_WAIT = Duration.ofSeconds(2);

    private static final long STANDBY_POLL_MILLIS = 500;

    /** Storm's client makes these up for every topology. Nothing uses them, and settings are shown to anyone. */
    private static final List<String> SECRETS =
            List.of("storm.zookeeper.topology.auth.payload", "storm.zookeeper.topology.auth.scheme");

    private final Map<String, Object> nimbusConf;
    private final boolean local;
    private final Leadership leadership;
    private final Inbox inbox;
    private final FileStore files;
    private final Replication replication;
    private final Notifier notifier;
    private final Validator validator;
    private final AtomicInteger counter = new AtomicInteger();

    /** In a local cluster, topologies come without jars: their classes are already in the JVM. */
    Submissions(
            Map<String, Object> nimbusConf,
            boolean local,
            Leadership leadership,
            Inbox inbox,
            FileStore files,
            Replication replication,
            Validator validator,
            Notifier notifier) {
        this.nimbusConf = nimbusConf;
        this.local = local;
        this.leadership = leadership;
        this.inbox = inbox;
        this.files = files;
        this.replication = replication;
        this.notifier = notifier;
        this.validator = validator;
    }

    boolean allows(@Nullable String name) throws TException {
        return name != null
                && TopologyNames.problem(name).isEmpty()
                && leadership.ask(leader -> leader.ledger().named(name).isEmpty());
    }

    void submit(
            String name,
            @Nullable String jarToken,
            String jsonConf,
            StormTopology topology,
            @Nullable SubmitOptions options)
            throws TException {
        boolean active = options == null || options.get_initial_status() != TopologyInitialStatus.INACTIVE;
        try {
            Map<String, Object> conf = check(name, jsonConf, topology);
            leadership.run(leader -> requireFree(leader, name, Claims.of(topology, conf)));
            String id = store(name, conf, topology, local ? List.of() : jars(jarToken, topology), active);
            leadership.await(leader -> leader.schedulerStatus(id).isPresent(), FIRST_PLAN_WAIT);
        } catch (IOException e) {
            throw new UnavailableException("Nimbus cannot store the topology: " + e.getMessage());
        } finally {
            inbox.discard(jarToken);
            // These keys are made up for each submit. An artifact's may be shared, so it is left to expire.
            orEmpty(topology.get_dependency_jars())
                    .forEach(key -> inbox.tokenOfBlob(key).ifPresent(inbox::discard));
        }
        notifier.tell(name, "submitTopology");
        if (active) {
            notifier.tell(name, "activate");
        }
    }

    /** Returns the topology's complete settings. */
    private Map<String, Object> check(String name, String jsonConf, StormTopology topology)
            throws InvalidTopologyException {
        try {
            Map<String, Object> conf = new TreeMap<>(nimbusConf);
            // Each host has stores and passwords of its own.
            conf.keySet().removeIf(key -> key.startsWith("storm.zookeeper.ssl."));
            Map<String, Object> submitted = Json.parseObject(jsonConf);
            validator.validate(name, submitted, topology);
            conf.putAll(submitted);
            TopologyValidator.CLUSTER_LIMITS.forEach(key -> conf.compute(key, (same, own) -> nimbusConf.get(key)));
            SECRETS.forEach(conf::remove);
            conf.remove(KeyLocation.SETTING);
            TopologyValidator.validate(name, conf, topology);
            Claims.check(topology, conf);
            List<Map<String, Object>> componentConfs = Components.of(topology).values().stream()
                    .map(Components::conf)
                    .toList();
            conf.putAll(Kryos.poolRegistrations(conf, componentConfs));
            conf.put(Config.TOPOLOGY_NAME, name);
            conf.putIfAbsent("topology.submitter.user", System.getProperty("user.name"));
            conf.putIfAbsent("topology.submitter.principal", "");
            conf.putIfAbsent("topology.users", List.of());
            return conf;
        } catch (IllegalArgumentException e) {
            throw new InvalidTopologyException(e.getMessage());
        }
    }

    private List<Inbox.Jar> jars(@Nullable String jarToken, StormTopology topology) throws InvalidTopologyException {
        List<Inbox.Jar> jars = new ArrayList<>();
        jars.add(inbox.jar(jarToken).orElseThrow(() -> missing("The topology's jar")));
        for (List<String> keys :
                List.of(orEmpty(topology.get_dependency_jars()), orEmpty(topology.get_dependency_artifacts()))) {
            for (String key : keys) {
                jars.add(
                        inbox.tokenOfBlob(key).flatMap(inbox::jar).orElseThrow(() -> missing("The dependency " + key)));
            }
        }
        return jars;
    }

    private String store(
            String name, Map<String, Object> conf, StormTopology topology, List<Inbox.Jar> jars, boolean active)
            throws IOException, TException {
        long now = System.currentTimeMillis();
        String id = name + "-" + counter.incrementAndGet() + "-" + now / 1000;
        conf.put(Config.STORM_ID, id);
        Settings settings = new Settings(conf);
        byte[] topologyBytes = new TSerializer().serialize(topology);
        byte[] confBytes = Json.write(conf).getBytes(UTF_8);
        Submission submission = new Submission(
                id,
                name,
                settings.text("topology.submitter.user"),
                now,
                TaskLayout.of(topology, conf).taskCounts(),
                StoredFile.of(topologyBytes),
                StoredFile.of(confBytes),
                jars.stream().map(Inbox.Jar::file).toList());
        Shape shape = new Shape(
                settings.integer(Config.TOPOLOGY_WORKERS), TaskLayout.executorCounts(topology, conf), "{}", Map.of());

        files.pin(submission.files());
        try {
            files.write(topologyBytes);
            files.write(confBytes);
            for (Inbox.Jar jar : jars) {
                files.link(jar.file(), jar.path());
            }
            if (!local) {
                replicate(submission, settings);
            }
            leadership.run(leader -> {
                requireFree(leader, name, Claims.of(topology, conf));
                requireBlobs(leader, conf);
                leader.store(TopologyRecord.submitted(submission, shape, active));
            });
        } finally {
            files.unpin(submission.files());
        }
        return id;
    }

    private void replicate(Submission submission, Settings settings) throws IOException, UnavailableException {
        double wanted = settings.decimal("topology.min.replication.count");
        double waitSecs = settings.decimal("topology.max.replication.wait.time.sec");
        long began = System.nanoTime();
        while (replication.spread(submission.files()) < wanted) {
            if (waitSecs >= 0 && (System.nanoTime() - began) / 1e9 >= waitSecs) {
                LOG.warn("Accepting {} with fewer copies than topology.min.replication.count", submission.id());
                return;
            }
            try {
                Thread.sleep(STANDBY_POLL_MILLIS);
            } catch (InterruptedException e) {
                throw Leadership.interrupted();
            }
        }
    }

    /** Both the name and the places of its Trident streams' progress must be free. */
    private static void requireFree(Leader leader, String name, List<String> progress) throws TException {
        Optional<TopologyRecord> holder = leader.ledger().named(name);
        if (holder.isPresent()) {
            throw new AlreadyAliveException(
                    holder.get().isKilled()
                            ? name
                                    + " has been killed, but keeps its name until the wait is over. `storm kill -w 0` ends it now."
                            : name + " is already alive. Kill it first, or choose another name.");
        }
        for (TopologyRecord other :
                progress.isEmpty() ? List.<TopologyRecord>of() : leader.ledger().all()) {
            Optional<String> shared = leader.definitionOf(other).stream()
                    .flatMap(running -> Claims.of(running.topology(), running.conf()).stream())
                    .filter(progress::contains)
                    .findFirst();
            if (shared.isPresent()) {
                throw new InvalidTopologyException(
                        "The topology " + other.name() + " keeps a Trident stream's progress at " + shared.get()
                                + ", and so would this one. Kill it and let its wait end, or give the stream another name in newStream.");
            }
        }
    }

    private static void requireBlobs(Leader leader, Map<String, Object> conf) throws InvalidTopologyException {
        for (BlobUse use : BlobUse.listedIn(conf)) {
            if (leader.blobs().find(use.key()).isEmpty()) {
                throw new InvalidTopologyException(Config.TOPOLOGY_BLOBSTORE_MAP + " names the blob " + use.key()
                        + ", which does not exist. Make it with `storm blobstore create`.");
            }
        }
    }

    private static InvalidTopologyException missing(String what) {
        return new InvalidTopologyException(
                what + " is not on Nimbus: it was not uploaded, or has expired. Submit again.");
    }

    private static List<String> orEmpty(@Nullable List<String> keys) {
        return keys == null ? List.of() : keys;
    }
}
