package io.gale.cli.program;

import io.gale.cli.base.Refusal;
import io.gale.cli.base.StormCommand;
import io.gale.cli.daemon.DevCluster;
import io.gale.cli.daemon.Servers;
import io.gale.cluster.Folders;
import io.gale.config.ConfigFiles;
import io.gale.text.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "demo",
        header = "Count words on a real cluster, then stop it.",
        description = "Builds Gale if it must, starts a cluster on free ports, and runs an acked word count on two"
                + " workers. It reads no storm.yaml and leaves nothing behind.",
        footer = {"  storm demo", "  storm demo README.md docs/*.md"})
public final class DemoCommand extends StormCommand {
    private static final String WORD_COUNT = "io.gale.examples.wordcount.WordCountTopology";

    // Below the ports that kernels give to outgoing connections, one of which could take a port before we bind it.
    private static final int FIRST_PORT = 20_000;
    private static final int LAST_PORT = 32_000;

    @Parameters(paramLabel = "FILE", description = "UTF-8 text. Without any, a bundled page is counted.")
    private List<Path> files = new ArrayList<>();

    @Override
    protected void run() throws IOException, UserFault {
        files.forEach(DemoCommand::checkReadable);
        UserMain wordCount = UserMain.find(WORD_COUNT, Path.of(System.getProperty("storm.jar")));

        Servers servers = Servers.closedAtExit();
        Path folder = Files.createTempDirectory("gale-demo");
        servers.atExit(() -> Folders.delete(folder));
        configureIn(folder);
        output().note("Starting ZooKeeper, Nimbus, a supervisor and two workers.");
        DevCluster.start(DevCluster.onThisMachine(ConfigFiles.load()), servers);
        try {
            wordCount.run(files.stream().map(Path::toString).toList());
        } catch (UserFault fault) {
            // After Ctrl-C, the example has merely lost its Nimbus.
            if (!servers.isClosed()) {
                throw fault;
            }
        }
    }

    private static void checkReadable(Path file) {
        if (!Files.exists(file)) {
            throw new Refusal("There is no file " + file + ".");
        }
        if (Files.isDirectory(file)) {
            throw new Refusal(file + " is a folder. Name the files in it, as in " + file.resolve("*.txt"));
        }
        if (!Files.isRegularFile(file)) {
            throw new Refusal("Workers cannot read from " + file + ". Save the text to a file first.");
        }
        if (!Files.isReadable(file)) {
            throw new Refusal("Permission is denied for " + file + ".");
        }
    }

    /** Gives the daemons and the example's submitter a storm.yaml of their own. */
    private static void configureIn(Path folder) throws IOException {
        List<Integer> ports = freePorts(4);
        Map<String, Object> settings = Map.of(
                "storm.local.dir", folder.toString(),
                "dev.zookeeper.path", folder.toString(),
                "storm.zookeeper.port", ports.get(0),
                "nimbus.thrift.port", ports.get(1),
                "supervisor.slots.ports", ports.subList(2, 4));
        Files.writeString(folder.resolve("storm.yaml"), Json.write(settings));
        System.setProperty("storm.conf.dir", folder.toString());
        System.setProperty("storm.log.dir", folder.toString());
    }

    private static List<Integer> freePorts(int count) {
        return ThreadLocalRandom.current()
                .ints(1_000, FIRST_PORT, LAST_PORT)
                .distinct()
                .filter(DemoCommand::isFree)
                .limit(count)
                .boxed()
                .toList();
    }

    private static boolean isFree(int port) {
        try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return probe.isBound();
        } catch (IOException inUse) {
            return false;
        }
    }
}
