package io.gale.local;

import io.gale.boot.Installation;
import io.gale.boot.LocalClusters;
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
import io.gale.supervisor.Supervisor;
import io.gale.supervisor.WorkerLauncher;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.storm.utils.Utils;

/** The same Nimbus, supervisors and workers as in a real cluster, on a store in memory and with no ports. */
public final class InProcessCluster implements LocalClusters.Running {
    private static final String HOST = "localhost";

    /** A debugger may stop any thread for any time, and nothing here can be lost with its machine. */
    private static final Map<String, Object> NO_TIMEOUTS = Map.of(
            "supervisor.worker.timeout.secs", Integer.MAX_VALUE,
            "supervisor.worker.start.timeout.secs", Integer.MAX_VALUE,
            "nimbus.supervisor.timeout.secs", Integer.MAX_VALUE,
            "nimbus.task.timeout.secs", Integer.MAX_VALUE);

    private final Parts parts = new Parts();
    private final MemoryStore store = new MemoryStore();
    private final Network network = Network.inProcess();
    private final ClassLoader userClasses = Thread.currentThread().getContextClassLoader();
    private final List<Supervisor> supervisors = new CopyOnWriteArrayList<>();
    private final Map<String, Object> conf;
    private final Path folder;
    private final NimbusCore nimbus;

    /** What {@code LocalCluster} finds behind the engine's class loader. */
    public static final class Provider implements LocalClusters {
        @Override
        public Running start(Map<String, Object> conf, List<List<Integer>> supervisorPorts) throws IOException {
            InProcessCluster cluster = new InProcessCluster(conf);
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
    }

    /** Starts a cluster that has no supervisor yet. */
    InProcessCluster(Map<String, Object> daemonConf) throws IOException {
        folder = Files.createTempDirectory("gale-local-");
        parts.add(() -> Folders.delete(folder));
        conf = new HashMap<>(daemonConf);
        // A shell's child does time out, though the setting that it falls back on is lifted here.
        conf.putIfAbsent("topology.subprocess.timeout.secs", conf.get("supervisor.worker.timeout.secs"));
        conf.put("storm.local.dir", folder.toString());
        conf.put("storm.log.dir", folder.resolve("logs").toString());
        try {
            NimbusInfo self = new NimbusInfo("local", HOST, 0, System.currentTimeMillis(), Installation.version());
            nimbus = parts.add(new NimbusCore(Utils.merge(conf, NO_TIMEOUTS), self, folder.resolve("nimbus"), true));
            nimbus.join(parts.add(store.connect()));
        } catch (IOException | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    /** Adds a supervisor, and returns once Nimbus can schedule on it. */
    void addSupervisor(List<Integer> ports) throws IOException {
        Map<String, Object> own = Utils.merge(conf, NO_TIMEOUTS);
        own.put("supervisor.slots.ports", ports);
        String id = "supervisor-" + supervisors.size();
        SupervisorInfo info = Supervisor.describe(id, HOST, new Settings(own));
        parts.add(store.connect()).register(info);
        nimbus.link().report(new SupervisorReport(info, List.of(), List.of(), List.of()));
        WorkerLauncher launcher = new ThreadLauncher(network, userClasses);
        supervisors.add(parts.add(new Supervisor(
                own, info, InetAddress.getLoopbackAddress(), folder.resolve(id), nimbus.link(), launcher)));
    }

    @Override
    public Control.Iface nimbus() {
        return nimbus.service();
    }

    @Override
    public void close() {
        // All at once, so that no worker waits on a peer that has yet to be told.
        supervisors.forEach(Supervisor::beginStoppingWorkers);
        supervisors.forEach(Supervisor::stopWorkers);
        parts.close();
    }
}
