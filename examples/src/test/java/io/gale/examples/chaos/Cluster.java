package io.gale.examples.chaos;

import io.gale.examples.chaos.Host.Role;
import io.gale.examples.harness.Ports;
import io.gale.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.storm.utils.Utils;

/** The daemons and workers of one run, each host with a folder of its own. Closing it ends them all. */
final class Cluster implements AutoCloseable {
    private static final Pattern WORKER_MARK = Pattern.compile(" -Dgale\\.worker=[^:]+:(\\d+):(\\S+)");

    private final List<Daemon> daemons = new ArrayList<>();
    private final Map<String, Object> settings = new TreeMap<>();
    private final int zooKeeperPort = Ports.free();
    private final Thread atExit = new Thread(this::killEverything);

    record Worker(Daemon supervisor, int port, String topologyId, ProcessHandle process) {
        String slot() {
            return supervisor.host().address() + ":" + port;
        }
    }

    /** Writes every host's settings, and starts nothing. */
    Cluster(Path home, Path folder, List<Host> hosts, Map<String, Object> ownSettings) throws IOException {
        for (Host host : hosts) {
            daemons.add(new Daemon(host, home, Files.createDirectories(folder.resolve(host.name())), zooKeeperPort));
        }
        settings.put("storm.zookeeper.servers", addresses(Role.ZOOKEEPER));
        settings.put("storm.zookeeper.port", zooKeeperPort);
        settings.put("nimbus.seeds", addresses(Role.NIMBUS));
        settings.put("nimbus.thrift.port", Ports.free());
        settings.put("gale.network.trusted", Namespaces.isInside());
        settings.put("worker.heap.memory.mb", 64);
        settings.putAll(ownSettings);
        for (Daemon daemon : daemons) {
            if (daemon.host().role() == Role.ZOOKEEPER) {
                writeZooCfg(daemon);
            } else {
                writeStormYaml(daemon);
            }
        }
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    /** Starts ZooKeeper, then the rest, and returns once all serve. */
    void start() throws InterruptedException {
        for (List<Daemon> stage : List.of(daemons(Role.ZOOKEEPER), daemons)) {
            stage.forEach(Daemon::start);
            NotYet.await(() -> requireServing(stage));
        }
    }

    List<Daemon> daemons() {
        return daemons;
    }

    List<Daemon> daemons(Role role) {
        return daemons.stream().filter(daemon -> daemon.host().role() == role).toList();
    }

    /** Returns the settings of a client. */
    Map<String, Object> conf() {
        Map<String, Object> conf = new HashMap<>(Utils.readDefaultConfig());
        conf.putAll(settings);
        return conf;
    }

    /** Returns the worker processes that there are, whether or not any daemon knows of them. */
    List<Worker> workers() {
        return ProcessHandle.allProcesses()
                .flatMap(this::asWorker)
                .sorted(Comparator.comparing(Worker::slot))
                .toList();
    }

    /** Throws unless these daemons serve. */
    void requireServing(List<Daemon> expected) throws NotYet {
        for (Daemon daemon : daemons) {
            daemon.exit().ifPresent(lastWords -> {
                throw new Violation(lastWords);
            });
        }
        for (Daemon daemon : expected) {
            NotYet.unless(daemon.serves(), daemon.host().name() + " does not serve");
        }
    }

    @Override
    public void close() {
        killEverything();
        Runtime.getRuntime().removeShutdownHook(atExit);
    }

    private void killEverything() {
        daemons.forEach(Daemon::kill);
        for (List<Worker> left = workers(); !left.isEmpty(); left = workers()) {
            left.forEach(worker -> worker.process().destroyForcibly());
        }
    }

    private Stream<Worker> asWorker(ProcessHandle process) {
        String line = process.info().commandLine().orElse("");
        return WORKER_MARK
                .matcher(line)
                .results()
                .limit(1)
                .flatMap(mark -> daemons.stream()
                        .filter(daemon -> line.contains("-Dstorm.conf.dir=" + daemon.folder() + " "))
                        .map(daemon -> new Worker(daemon, Integer.parseInt(mark.group(1)), mark.group(2), process)));
    }

    private List<String> addresses(Role role) {
        return daemons(role).stream().map(daemon -> daemon.host().address()).toList();
    }

    private void writeStormYaml(Daemon daemon) throws IOException {
        Map<String, Object> all = new TreeMap<>(settings);
        all.put("storm.local.hostname", daemon.host().address());
        all.put("storm.local.dir", daemon.folder().resolve("local").toString());
        if (daemon.host().role() == Role.SUPERVISOR) {
            all.put("supervisor.slots.ports", daemon.host().slots());
        }
        Files.write(
                daemon.folder().resolve("storm.yaml"),
                all.entrySet().stream()
                        .map(setting -> setting.getKey() + ": " + Json.write(setting.getValue()))
                        .toList());
    }

    private void writeZooCfg(Daemon daemon) throws IOException {
        List<String> members = addresses(Role.ZOOKEEPER);
        List<String> lines = new ArrayList<>(List.of(
                "dataDir=" + daemon.folder(),
                "clientPortAddress=" + daemon.host().address(),
                "clientPort=" + zooKeeperPort,
                "tickTime=500",
                "initLimit=10",
                "syncLimit=4",
                "maxSessionTimeout=60000",
                "cnxTimeout=1000",
                "preAllocSize=1024",
                "admin.enableServer=false"));
        for (int i = 0; members.size() > 1 && i < members.size(); i++) {
            lines.add("server." + (i + 1) + "=" + members.get(i) + ":2888:3888");
        }
        Files.write(daemon.folder().resolve("zoo.cfg"), lines);
        Files.writeString(
                daemon.folder().resolve("myid"),
                Integer.toString(members.indexOf(daemon.host().address()) + 1));
    }
}
