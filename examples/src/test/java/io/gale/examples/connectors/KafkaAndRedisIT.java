package io.gale.examples.connectors;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.KafkaBroker;
import io.gale.examples.harness.Manual;
import io.gale.examples.harness.RedisServer;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.harness.UserBuild;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.args.ClientPauseMode;

/** Storm's published connectors between a real Kafka and a real Redis, while workers are killed. */
class KafkaAndRedisIT {
    private static final List<Path> LIBRARIES = UserBuild.artifacts(
            "storm-kafka-client",
            "kafka-clients",
            "storm-redis",
            "jedis",
            "commons-pool2",
            "commons-lang",
            "commons-codec",
            "guava",
            "failureaccess",
            "jackson-core",
            "jackson-databind",
            "jackson-annotations");
    private static final int PAGES = 7;

    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard();

    @AutoClose
    private static RedisServer redis;

    @AutoClose
    private static KafkaBroker kafka;

    @BeforeAll
    static void startServers() throws IOException {
        redis = RedisServer.start();
        kafka = KafkaBroker.start();
    }

    @Test
    void theManualsTopologyLosesNoRecordThatAKilledWorkerHeld() throws Exception {
        Path jar = new UserBuild(cluster.dir().resolve("visitors"), LIBRARIES)
                .source("Visitors", Manual.code("connectors.md", "java"))
                .jar();
        kafka.createTopic("visits", 4);
        kafka.send("visits", visits(0, 500));
        cluster.storm("jar", jar, "Visitors", kafka.address(), redis.host(), redis.port())
                .succeeded();
        await().until(() -> kafka.committed("visitors") == 500);

        redis.client().clientPause(TestCluster.PATIENCE.toMillis(), ClientPauseMode.WRITE);
        kafka.send("visits", visits(500, 1000));
        await().until(() -> !redis.client().info("clients").contains("blocked_clients:0"));
        ProcessHandle victim = workerOf("visitors");
        victim.destroyForcibly();
        await().until(() -> !victim.isAlive());
        assertThat(storedVisits()).isEqualTo(visits(0, 500));
        redis.client().clientUnpause();

        await().until(() -> kafka.committed("visitors") == 1000);
        assertThat(storedVisits()).isEqualTo(visits(0, 1000));
        cluster.kill("visitors");
    }

    @Test
    void stateInRedisOutlivesItsWorker() throws Exception {
        kafka.createTopic("payments", 2);
        kafka.createTopic("balances", 1);
        kafka.send("payments", accounts(n -> n));
        String jars = LIBRARIES.stream().map(Path::toString).collect(joining(","));
        cluster.submit(Ledger.class, kafka.address(), redis.host(), redis.port(), "--jars", jars);
        await().until(() -> kafka.committed("ledger") == 50);

        ProcessHandle victim = workerOf("ledger");
        victim.destroyForcibly();
        await().until(() -> !victim.isAlive());
        kafka.send("payments", accounts(n -> 1000));

        await().until(() -> kafka.committed("ledger") == 100);
        List<Map.Entry<String, String>> expected =
                new ArrayList<>(accounts(n -> n).entrySet());
        expected.addAll(accounts(n -> n + 1000).entrySet());
        assertThat(kafka.read("balances")).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(redis.client().keys("totals-*")).isNotEmpty();
        cluster.kill("ledger");
    }

    private static ProcessHandle workerOf(String topology) {
        return cluster.workers().stream()
                .filter(worker -> worker.info().commandLine().orElse("").contains("-Dstorm.id=" + topology + "-"))
                .findFirst()
                .orElseThrow();
    }

    private static Map<String, String> visits(int from, int to) {
        return IntStream.range(from, to).boxed().collect(toMap(n -> "visitor " + n, n -> "/café/" + n % PAGES));
    }

    private static Map<String, String> storedVisits() {
        Map<String, String> pages = new HashMap<>();
        for (String key : redis.client().keys("visitors:*")) {
            redis.client().smembers(key).forEach(visitor -> pages.put(visitor, key.substring("visitors:".length())));
        }
        return pages;
    }

    private static Map<String, String> accounts(IntFunction<Integer> amount) {
        return IntStream.rangeClosed(1, 50)
                .boxed()
                .collect(toMap(n -> "account " + n, n -> amount.apply(n).toString()));
    }
}
