package io.gale.examples.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.cluster.Folders;
import io.gale.examples.harness.TestCluster;
import io.gale.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One topology with the default state and a blob, through one fault after another. */
class StateIT {
    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard()
            .set("nimbus.seeds", List.of("127.0.0.1", "127.0.0.2"))
            .set("nimbus-2", "storm.local.hostname", "127.0.0.2")
            .set("storm.zookeeper.session.timeout", 6_000);

    private Path folder;
    private int offered;

    @Test
    void whatWasAckedOutlivesARebalanceAWorkerAndTheLeadersMachine() throws IOException {
        folder = Files.createDirectory(cluster.dir().resolve("tally"));
        Path motto = Files.writeString(folder.resolve("motto"), "first");
        cluster.storm("blobstore", "create", "-f", motto, "motto").succeeded();
        offer(400);
        cluster.submit(Tally.class, "tally", folder);
        await().until(() -> !lines("acked").isEmpty());

        offer(400);
        cluster.storm("rebalance", "tally", "-e", "count=4").succeeded();
        awaitAllAcked();
        assertThat(counted()).hasSize(offered).doesNotHaveDuplicates();
        assertThat(lines("failed")).isEmpty();
        assertThat(lines("motto-0")).containsExactly("first");

        // Without a leader, tuples flow and their acks wait.
        cluster.crash("nimbus");
        offer(20);
        await().until(() -> Set.copyOf(lines("executed")).size() == offered);
        assertThat(lines("acked")).hasSize(offered - 20);
        cluster.start("nimbus");
        cluster.start("nimbus-2");
        awaitAllAcked();
        assertThat(counted()).hasSize(offered).doesNotHaveDuplicates();

        offer(200);
        cluster.workers().get(0).destroyForcibly();
        cluster.storm("blobstore", "update", "-f", Files.writeString(motto, "second"), "motto")
                .succeeded();
        awaitAllAcked();
        await().until(() -> lines("motto-0").equals(List.of("second")));

        // Only the standby's copy is left, and no memory.
        int restored = lines("restored").size();
        cluster.crash("nimbus");
        Folders.delete(cluster.dir("nimbus").resolve("local"));
        cluster.workers().forEach(ProcessHandle::destroyForcibly);
        offer(20);
        await().until(() -> lines("restored").size() >= restored + 4);
        awaitAllAcked();
        assertThat(Json.parseObject(
                        cluster.storm("blobstore", "list", "--json", "motto").out()))
                .containsEntry("key", "motto")
                .containsKeys("version", "acl");
        assertThat(cluster.storm("blobstore", "cat", "motto").succeeded().out()).isEqualTo("second");
    }

    private void offer(int more) {
        offered += more;
        Tally.replace(folder.resolve("limit"), List.of(Integer.toString(offered)));
    }

    private void awaitAllAcked() {
        await().until(() -> Set.copyOf(lines("acked")).size() == offered);
        assertThat(Set.copyOf(counted())).isEqualTo(Set.copyOf(lines("acked")));
    }

    private List<String> counted() {
        return IntStream.range(0, 4)
                .mapToObj(task -> lines("state-" + task))
                .flatMap(List::stream)
                .toList();
    }

    private List<String> lines(String file) {
        return Tally.read(folder.resolve(file));
    }
}
