package io.gale.examples.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.cluster.Folders;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.harness.UserBuild;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A jar that bundles old releases of the engine's libraries and of every logging library, on two workers. */
class BundledLibrariesIT {
    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard();

    private static String logs;

    @BeforeAll
    static void runUntilBothWorkersHaveATuple() throws IOException {
        Path libraries = TestCluster.HOME.resolve("examples/target/old-libraries");
        try (InputStream source = BundledLibrariesIT.class.getResourceAsStream("Aged.java")) {
            Path jar = new UserBuild(cluster.dir().resolve("aged"), Folders.list(libraries))
                    .source("Aged", new String(source.readAllBytes(), UTF_8))
                    .resource("log4j.properties", "log4j.rootLogger=OFF")
                    .resource("log4j2.properties", "rootLogger.level=off")
                    .jar();
            cluster.storm("jar", jar, "Aged").succeeded();
        }
        await().untilAsserted(
                        () -> assertThat(cluster.workerLogs("aged")).contains("task 0 got hello", "task 1 got hello"));
        logs = cluster.workerLogs("aged");
    }

    @Test
    void tasksGetTheJarsOwnCopies() {
        assertThat(logs)
                .contains(
                        "Netty MultithreadEventLoopGroup true",
                        "ZooKeeper true 3.4.6",
                        "Guava Old{version=14}",
                        "Jackson 2.4.6",
                        "SnakeYAML [1, 17]",
                        "Thrift 7");
    }

    @Test
    void everyWayOfLoggingReachesTheWorkersLogAtItsLevel() {
        assertThat(logs)
                .contains(
                        "[INFO] through SLF4J 1.7",
                        "[WARN] through Log4j 1",
                        "[ERROR] through Log4j 2",
                        "[INFO] through Commons Logging",
                        "[WARN] through java.util.logging",
                        "[INFO] Client environment:zookeeper.version=3.4.6");
    }

    @Test
    void nothingElseGoesWrong() {
        assertThat(logs.lines().filter(line -> line.contains("[ERROR]")))
                .hasSize(2)
                .allMatch(line -> line.endsWith("through Log4j 2"));
        assertThat(cluster.workers()).hasSize(2);
    }
}
