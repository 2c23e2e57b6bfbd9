package io.gale.examples.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.cluster.Folders;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.probe.Journal;
import io.gale.examples.probe.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Failures that no signal causes: a worker's own, and damage to the daemons' files. */
class RecoveryIT {
    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard();

    @ParameterizedTest
    @CsvSource({"throw, " + Doomed.COMPLAINT, Doomed.HOARD + ", OutOfMemoryError"})
    void aWorkerThatKeepsFailingSaysWhyAndIsTriedUntilItLives(String way, String reason) throws IOException {
        Path curse = Files.createFile(cluster.dir().resolve(way));
        cluster.submit(Doomed.class, way, curse);

        await().untilAsserted(() -> assertThat(summary(way).get_sched_status()).contains("keeps failing", reason));
        assertThat(cluster.storm("get-errors", way).succeeded().out()).contains(reason);

        Files.delete(curse);
        await().until(() -> cluster.workerLogs(way).contains(Doomed.ALIVE));
        cluster.kill(way);
    }

    @Test
    void aSupervisorWithTornFilesAdoptsItsWorkersAndCanLaunchNewOnes() throws IOException {
        Path journal = submitProbe("torn");
        List<ProcessHandle> workers = cluster.workers();

        cluster.crash("supervisor");
        for (Path file : filesOf("supervisor", "")) {
            // A new file takes its place, since a running JVM has the old jar open.
            Files.delete(file);
            Files.writeString(file, "torn");
        }
        cluster.start("supervisor");
        workers.get(0).destroyForcibly();

        await().until(() -> Journal.read(journal, "sink").size() > 4);
        awaitMoreAcks(journal);
        assertThat(cluster.workers()).hasSize(2).contains(workers.get(1));

        cluster.kill("torn");
        awaitNothingLeft();
    }

    @Test
    void aTopologyWhoseJarIsLostRunsOnAndCanBeKilled() throws IOException, TException {
        Path journal = submitProbe("lost");
        List<ProcessHandle> workers = cluster.workers();

        cluster.crash("nimbus");
        Folders.delete(cluster.dir("nimbus").resolve("local"));
        cluster.start("nimbus");

        assertThat(summary("lost").get_status()).isEqualTo("BROKEN");
        assertThat(summary("lost").get_sched_status()).contains("kill it and submit it again");
        awaitMoreAcks(journal);
        assertThat(cluster.workers()).containsExactlyInAnyOrderElementsOf(workers);

        cluster.kill("lost");
        awaitNothingLeft();
    }

    private static Path submitProbe(String name) throws IOException {
        awaitNothingLeft();
        Path journal = cluster.dir().resolve(name);
        cluster.submit(Probe.class, name, journal, Long.MAX_VALUE);
        await().until(() -> Journal.read(journal, "sink").size() == 4);
        awaitMoreAcks(journal);
        return journal;
    }

    private static void awaitMoreAcks(Path journal) throws IOException {
        int before = Journal.read(journal, "acked").size();
        await().until(() -> Journal.read(journal, "acked").size() > before + 50);
    }

    private static void awaitNothingLeft() {
        await().ignoreExceptions().untilAsserted(() -> {
            assertThat(cluster.workers()).isEmpty();
            assertThat(filesOf("nimbus", ""))
                    .map(Path::getFileName)
                    .containsExactlyInAnyOrder(Path.of("lock"), Path.of("format-1"));
            assertThat(filesOf("supervisor", "topologies")).isEmpty();
            assertThat(filesOf("supervisor", "workers")).isEmpty();
        });
    }

    private static List<Path> filesOf(String daemon, String part) throws IOException {
        Path folder = cluster.dir(daemon).resolve("local/gale").resolve(daemon).resolve(part);
        try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    private static TopologySummary summary(String name) throws TException {
        try (NimbusClient nimbus = cluster.nimbus()) {
            return nimbus.getClient().getTopologySummaryByName(name);
        }
    }
}
