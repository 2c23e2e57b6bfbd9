package io.gale.local;

import io.gale.boot.Installation;
import io.gale.boot.LocalClusters;
import io.gale.client.LocalNimbuses;
import io.gale.cluster.Folders;
import io.gale.cluster.MemoryStore;
import io.gale.cluster.NimbusInfo;
import io.gale.cluster.Parts;
import io.gale.cluster.SupervisorInfo;
import io.gale.cluster.SupervisorReport;
import io.gale.config.Settings;
import io.gale.engine.Network;
import io.gale.generated.Control;
import io.gale.nimbus.NimbusCore;
import io.gale.nimbus.ThriftServer;
import io.gale.security.Keyring;
import io.gale.supervisor.Supervisor;
import io.gale.supervisor.WorkerLauncher;
import io.gale.testing.Deadline;
import io.gale.trident.progress.MemoryProgress;
import io.gale.zookeeper.EmbeddedZooKeeper;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.Config;
import org.apache.storm.utils.Utils;

/** The same Nimbus, supervisors and workers as in a real cluster, on a store in memory and, unless asked, with no port. */
public final class InProcessCluster implements LocalClusters.Running {
    private static final String HOST = "localhost";

    /** A debugger may stop any thread for any time, and nothing here can be lost with its machine. */
    private static final Map<String, Object> NO_TIMEOUTS = Map.of(
            "supervisor.worker.timeout.secs",
            Integer.MAX_VALUE,
            "supervisor.worker.start.timeout.secs",
            Integer.MAX_VALUE,
            "nimbus.supervisor.timeout.secs",
            Integer.MAX_VALUE,
            // Here this is only the wait for a supervisor that has been killed.
            "nimbus.task.timeout.secs",
            1);

    private final Parts parts = new Parts();
    private final MemoryStore store = new MemoryStore();
    private final Network network = Network.inProcess();
    private final ClassLoader userClasses = Thread.currentThread().getContextClassLoader();
    private final Map<String, Machine> machines = new ConcurrentHashMap<>();
    private final LocalWorkers workers = new LocalWorkers();
    private final Map<String, Object> conf;
    private final Path folder;
    private final NimbusCore nimbus;
    private final IdleWatch idle;
    private final int port;
    private int supervisorsAdded;

    private record Machine(Supervisor supervisor, Parts parts) {}

    /** What {@code LocalCluster} finds behind the engine's class loader. */
    public static final class Provider implements LocalClusters {
        @Override
        public Running start(Map<String, Object> conf, List<List<Integer>> supervisorPorts, boolean listen)
                throws IOException {
            InProcessCluster cluster = new InProcessCluster(conf, listen);
            try {
                for (List<Integer> ports : supervisorPorts) {
                    cluster.addSupervisor(ports);
                }
                return cluster;
            } catch (IOException | RuntimeException e) {
                cluster.close();
                throw e;
            }
        }

        @Override
        public ZooKeeper startZooKeeper(Path data) throws IOException {
            EmbeddedZooKeeper server = EmbeddedZooKeeper.start(data, 0);
            return new ZooKeeper(server.port(), server);
        }
    }

    /** Starts a cluster that has no supervisor yet. */
    InProcessCluster(Map<String, Object> daemonConf, boolean listen) throws IOException {
        folder = Files.createTempDirectory("gale-local-");
        parts.add(() -> Folders.delete(folder));
        conf = new HashMap<>(daemonConf);
        // A shell's child does time out, though the setting that it falls back on is lifted here.
        conf.putIfAbsent("topology.subprocess.timeout.secs", conf.get("supervisor.worker.timeout.secs"));
        MemoryProgress progress = MemoryProgress.create();
        parts.add(progress::discard);
        conf.put(MemoryProgress.SETTING, progress.id());
        conf.put("storm.local.dir", folder.toString());
        conf.put("storm.log.dir", folder.resolve("logs").toString());
        try {
            ThriftServer server = listen
                    ? parts.add(new ThriftServer(
                            InetAddress.getLoopbackAddress(),
                            new Settings(conf).integer(Config.NIMBUS_THRIFT_PORT),
                            Keyring.of(conf).map(Keyring::asMember)))
                    : null;
            port = server == null ? 0 : server.port();
            NimbusInfo self = new NimbusInfo("local", HOST, port, System.currentTimeMillis(), Installation.version());
            nimbus = parts.add(new NimbusCore(Utils.merge(conf, NO_TIMEOUTS), self, folder.resolve("nimbus"), true));
            parts.add(LocalNimbuses.list(conf, nimbus.service()));
            nimbus.join(parts.add(store.connect()));
            idle = new IdleWatch(() -> nimbus.scheduledTopologies().flatMap(workers::enginesOf));
            if (server != null) {
                server.serve(nimbus.service());
            }
        } catch (IOException | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    /** Adds a supervisor, and returns once Nimbus can schedule on it. */
    void addSupervisor(List<Integer> ports) throws IOException {
        Map<String, Object> own = Utils.merge(conf, NO_TIMEOUTS);
        own.put("supervisor.slots.ports", ports);
        String id = "supervisor-" + supervisorsAdded++;
        SupervisorInfo info = Supervisor.describe(id, HOST, new Settings(own));
        Parts machine = parts.add(new Parts());
        machine.add(store.connect()).register(info);
        nimbus.link().report(new SupervisorReport(info, List.of(), List.of(), List.of()));
        WorkerLauncher launcher = new ThreadLauncher(network, userClasses, workers);
        Supervisor supervisor = machine.add(new Supervisor(
                own, info, InetAddress.getLoopbackAddress(), folder.resolve(id), nimbus.link(), launcher));
        machines.put(id, new Machine(supervisor, machine));
    }

    @Override
    public void killSupervisor(String id) {
        Machine machine = machines.remove(id);
        if (machine == null) {
            throw new IllegalArgumentException(
                    "There is no supervisor " + id + ". There are " + new TreeSet<>(machines.keySet()));
        }
        machine.supervisor().stopWorkers();
        machine.parts().close();
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public void awaitIdle(long timeoutMillis) throws InterruptedException {
        idle.await(new Deadline(timeoutMillis));
    }

    @Override
    public List<Throwable> failures() {
        return workers.failures();
    }

    @Override
    public Control.Iface nimbus() {
        return nimbus.service();
    }

    @Override
    public void close() {
        // All at once, so that no worker waits on a peer that has yet to be told.
        machines.values().forEach(machine -> machine.supervisor().beginStoppingWorkers());
        machines.values().forEach(machine -> machine.supervisor().stopWorkers());
        parts.close();
    }
}
