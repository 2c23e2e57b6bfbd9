package io.gale.examples.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.Ports;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.probe.Journal;
import io.gale.examples.probe.Probe;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Real daemons and workers die and freeze under a topology of numbered tuples. */
class FaultsIT {
    private static final List<Integer> SLOTS =
            Stream.generate(Ports::free).limit(4).sorted().toList();

    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard()
            .set("supervisor", "supervisor.slots.ports", SLOTS)
            .set("supervisor.worker.timeout.secs", 8);

    @AfterEach
    void awaitNoWorkers() {
        await().until(() -> cluster.workers().isEmpty());
    }

    @Test
    void workersOutliveBothDaemonsAndAreAdoptedRelaunchedAndCommanded() throws Exception {
        Path journal = run("outliving");
        List<ProcessHandle> workers = cluster.workers();

        cluster.crash("nimbus");
        cluster.crash("supervisor");
        awaitNoNumberMissing(journal);
        cluster.start("supervisor");
        awaitNoNumberMissing(journal);
        assertThat(cluster.workers()).containsExactlyInAnyOrderElementsOf(workers);

        // Only the adopted workers can have told this supervisor what to launch.
        bystander(journal).destroyForcibly();
        awaitNoNumberMissing(journal);
        List<ProcessHandle> relaunched = cluster.workers();
        assertThat(relaunched).hasSize(2).isNotEqualTo(workers);

        cluster.start("nimbus");
        awaitNoNumberMissing(journal);
        assertThat(cluster.workers()).containsExactlyInAnyOrderElementsOf(relaunched);

        // As in an upgrade: each daemon is stopped and started in turn, and the adopted workers are then rebalanced.
        for (String daemon : List.of("nimbus", "supervisor")) {
            cluster.daemon(daemon).process().destroy();
            cluster.daemon(daemon).result();
            cluster.start(daemon);
        }
        cluster.storm("rebalance", "outliving", "-e", "sink=4").succeeded();
        await().until(() -> info("outliving").get_executors().stream()
                        .filter(executor -> executor.get_component_id().equals("sink"))
                        .count()
                == 4);
        awaitNoNumberMissing(journal);
        assertThat(cluster.workers()).containsExactlyInAnyOrderElementsOf(relaunched);

        cluster.crash("supervisor");
        cluster.kill("outliving");
        awaitNoWorkers();
        cluster.start("supervisor");
    }

    @Test
    void aTakenPortIsPassedOverAndAFrozenWorkerIsReplaced() throws Exception {
        try (ServerSocket squatter = new ServerSocket(SLOTS.get(0), 1, InetAddress.getLoopbackAddress())) {
            Path journal = run("frozen");
            assertThat(info("frozen").get_executors())
                    .noneMatch(executor -> executor.get_port() == squatter.getLocalPort());

            ProcessHandle frozen = bystander(journal);
            assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + frozen.pid())
                            .start()
                            .waitFor())
                    .isZero();
            await().until(() -> !frozen.isAlive());
            awaitNoNumberMissing(journal);
            assertThat(info("frozen").get_errors().get("__system"))
                    .anyMatch(error -> error.get_error().contains("was silent"));
            cluster.kill("frozen");
        }
    }

    @Test
    void aWorkerThatCannotStartSaysWhy() {
        cluster.submit(
                Probe.class,
                "flawed",
                cluster.dir().resolve("flawed"),
                1,
                "-c",
                "topology.worker.childopts=-XX:+NoSuchFlag");

        await().untilAsserted(
                        () -> assertThat(info("flawed").get_sched_status()).contains("keeps failing", "NoSuchFlag"));
        cluster.kill("flawed");
    }

    private static Path run(String name) throws IOException {
        Path journal = cluster.dir().resolve(name);
        cluster.submit(Probe.class, name, journal, Long.MAX_VALUE);
        awaitNoNumberMissing(journal);
        return journal;
    }

    /** Waits for more numbers than can have been pending to be acked, with none left out. */
    private static void awaitNoNumberMissing(Path journal) throws IOException {
        long goal = 250 + acked(journal).max().orElse(0);
        await().until(() ->
                acked(journal).filter(number -> number <= goal).distinct().count() == goal);
        assertThat(new HashSet<>(Journal.read(journal, "seen")).size()).isGreaterThanOrEqualTo((int) goal);
    }

    private static LongStream acked(Path journal) throws IOException {
        return Journal.read(journal, "acked").stream().mapToLong(Long::parseLong);
    }

    /** The worker that has no spout. */
    private static ProcessHandle bystander(Path journal) throws IOException {
        List<String> sources = Journal.read(journal, "source");
        return cluster.workers().stream()
                .filter(worker -> !sources.contains(Long.toString(worker.pid())))
                .findAny()
                .orElseThrow();
    }

    private static TopologyInfo info(String name) throws TException {
        try (NimbusClient nimbus = cluster.nimbus()) {
            return nimbus.getClient().getTopologyInfoByName(name);
        }
    }
}
