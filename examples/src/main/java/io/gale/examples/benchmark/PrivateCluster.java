package io.gale.examples.benchmark;

import io.gale.examples.benchmark.Outcome.Side;
import io.gale.examples.benchmark.measure.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** A cluster with ports and a folder of its own, started through an installation's bin/storm. */
final class PrivateCluster implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final String SETTINGS = """
            storm.local.hostname: 127.0.0.1
            storm.zookeeper.servers: [127.0.0.1]
            nimbus.seeds: [127.0.0.1]
            drpc.servers: [127.0.0.1]
            storm.zookeeper.port: %2$s
            nimbus.thrift.port: %3$s
            drpc.port: %4$s
            drpc.invocations.port: %5$s
            drpc.http.port: %6$s
            supervisor.thrift.port: %7$s
            supervisor.slots.ports: [%8$s, %9$s, %10$s, %11$s]
            storm.local.dir: '%1$s/local'
            storm.log.dir: '%1$s/logs'
            dev.zookeeper.path: '%1$s/zookeeper'
            """;
    /** These keep Storm's files out of its installation, and make it start and end workers sooner. */
    private static final String STORM_SETTINGS = """
            storm.metricstore.rocksdb.location: '%1$s/metrics'
            nimbus.monitor.freq.secs: 2
            supervisor.monitor.frequency.secs: 1
            supervisor.worker.shutdown.sleep.secs: 1
            task.refresh.poll.secs: 2
            """;

    private static final int PORTS = 10;

    private final Path home;
    private final Path folder;
    private final List<Integer> ports = freePorts();
    /** The shutdown hook also reads this. */
    private final List<Process> processes = new CopyOnWriteArrayList<>();

    PrivateCluster(Side side, Path home) throws IOException {
        this.home = home.toAbsolutePath();
        folder = Files.createTempDirectory("gale-benchmark-");
        Object[] values = Stream.concat(Stream.of(folder.toString().replace("'", "''")), ports.stream())
                .toArray();
        Files.writeString(
                folder.resolve("storm.yaml"),
                (side == Side.STORM ? SETTINGS + STORM_SETTINGS : SETTINGS).formatted(values));
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    Path folder() {
        return folder;
    }

    /** Makes the key with which the daemons will start. Only Gale has one. */
    void createKey() throws IOException, InterruptedException {
        Path output = folder.resolve("key.out");
        if (launch(command(List.of("key", "create")).redirectOutput(output.toFile()))
                        .waitFor()
                != 0) {
            throw new IOException(home + "/bin/storm key create failed. See " + output);
        }
    }

    void start(boolean withDrpc) throws IOException, InterruptedException {
        awaitPort("dev-zookeeper", daemon("dev-zookeeper"), ports.get(0));
        Process nimbus = daemon("nimbus");
        if (withDrpc) {
            awaitPort("drpc", daemon("drpc"), ports.get(2));
        }
        awaitPort("nimbus", nimbus, ports.get(1));
        daemon("supervisor");
    }

    /** Starts a command whose output, errors included, the caller reads. */
    Process storm(List<String> arguments) throws IOException {
        return launch(command(arguments));
    }

    private Process daemon(String name) throws IOException {
        return launch(command(List.of(name))
                .redirectOutput(folder.resolve(name + ".out").toFile()));
    }

    private ProcessBuilder command(List<String> arguments) {
        List<String> words = new ArrayList<>(arguments);
        words.add(0, home.resolve("bin/storm").toString());
        ProcessBuilder command =
                new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
        command.environment().put("STORM_CONF_DIR", folder.toString());
        command.environment().put("STORM_LOG_DIR", folder.resolve("logs").toString());
        return command;
    }

    private Process launch(ProcessBuilder command) throws IOException {
        Process process = command.start();
        processes.add(process);
        return process;
    }

    private void awaitPort(String name, Process daemon, int port) throws InterruptedException, IOException {
        Run.await(name + " to listen; see " + folder, () -> !daemon.isAlive() || isListening(port));
        if (!daemon.isAlive()) {
            throw new IOException(home + "/bin/storm " + name + " ended at once. See " + folder.resolve(name + ".out"));
        }
    }

    private static boolean isListening(int port) {
        try (Socket unused = new Socket(LOOPBACK, port)) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Below the range of outgoing connections, which could otherwise take a slot's port while it is idle. */
    private static List<Integer> freePorts() {
        return ThreadLocalRandom.current()
                .ints(20_000, 32_000)
                .distinct()
                .filter(PrivateCluster::isFree)
                .limit(PORTS)
                .boxed()
                .toList();
    }

    private static boolean isFree(int port) {
        try (ServerSocket unused = new ServerSocket(port, 1, LOOPBACK)) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Ends every process, workers included. The folder stays. */
    @Override
    public void close() {
        for (Process process : processes) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }
        processes.clear();
    }

    void deleteFolder() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
