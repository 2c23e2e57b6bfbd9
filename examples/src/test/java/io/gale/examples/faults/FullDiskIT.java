package io.gale.examples.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.gale.cluster.Folders;
import io.gale.examples.harness.Jars;
import io.gale.examples.harness.Result;
import io.gale.examples.harness.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Nimbus and the supervisor each have a tiny disk, which only they see and which goes with them. */
class FullDiskIT {
    private static final int DISK_BYTES = 8 << 20;
    private static final String NO_SPACE = "No space left on device";

    @RegisterExtension
    static final TestCluster cluster = TestCluster.empty().env("LC_ALL", "C.UTF-8");

    @Test
    void aFullDiskIsNamedLeavesNothingHalfWrittenAndIsGotOver() throws IOException, TException {
        Result mount = cluster.launch(new ProcessBuilder("sh", "-c", "unshare --mount mount -t tmpfs tmpfs /tmp"))
                .result();
        assumeTrue(mount.status() == 0, "A tiny disk needs root on Linux: " + mount.err());
        cluster.start("dev-zookeeper");
        Path nimbusDisk = startOnTinyDisk("nimbus");
        Path supervisorDisk = startOnTinyDisk("supervisor");
        Path absent = cluster.dir().resolve("absent");

        Path filler = fill(nimbusDisk);
        Result refused = cluster.storm("jar", Jars.withTests(), Doomed.class.getName(), "cramped", absent);
        assertThat(refused.refusal()).contains(NO_SPACE, "Nimbus");
        assertThat(Folders.list(nimbusDisk.resolve("gale/nimbus/inbox"))).isEmpty();
        assertThat(Folders.list(nimbusDisk.resolve("gale/nimbus/files"))).isEmpty();
        Files.delete(filler);

        filler = fill(supervisorDisk);
        cluster.submit(Doomed.class, "cramped", absent);
        try (NimbusClient nimbus = cluster.nimbus()) {
            await().untilAsserted(() -> assertThat(nimbus.getClient()
                            .getTopologySummaryByName("cramped")
                            .get_sched_status())
                    .contains(NO_SPACE));
        }
        assertThat(cluster.workers()).isEmpty();

        cluster.start("supervisor-2");
        await().until(() -> cluster.workerLogs("cramped").contains(Doomed.ALIVE));
        assertThat(slotsOffered()).isEqualTo(4);

        Files.delete(filler);
        await().until(() -> slotsOffered() == 8);
        cluster.submit(Doomed.class, "roomy", absent);
        await().until(() -> cluster.workerLogs("roomy").contains(Doomed.ALIVE));
        assertThat(Folders.list(supervisorDisk.resolve("gale/supervisor/workers")))
                .hasSize(1);
    }

    private static int slotsOffered() throws TException {
        try (NimbusClient nimbus = cluster.nimbus()) {
            return nimbus.getClient().getClusterInfo().get_supervisors().stream()
                    .mapToInt(SupervisorSummary::get_num_workers)
                    .sum();
        }
    }

    /** Returns the daemon's local folder, as that process sees it. */
    private static Path startOnTinyDisk(String node) throws IOException {
        ProcessBuilder builder = cluster.builder(node, node);
        Path local = Files.createDirectories(cluster.dir(node).resolve("local"));
        String script = "mount -t tmpfs -o size=" + DISK_BYTES + " tmpfs \"$0\" && exec \"$@\"";
        builder.command().addAll(0, List.of("unshare", "--mount", "sh", "-c", script, local.toString()));
        cluster.start(node, builder);
        return Path.of("/proc/" + cluster.daemon(node).process().pid() + "/root" + local);
    }

    /** Leaves room for the start of a jar, and not for its end. */
    private static Path fill(Path disk) throws IOException {
        Path room = Files.write(disk.resolve("room"), new byte[32 << 10]);
        Path filler = disk.resolve("filler");
        assertThatIOException().isThrownBy(() -> Files.write(filler, new byte[DISK_BYTES]));
        Files.delete(room);
        return filler;
    }
}
