package io.gale.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whose word counts for a worker's protection: its host's or its topology's. */
class WorkerLaunchTest {
    private static final String KEY = "gale.key.file";
    private static final String TLS = "storm.zookeeper.ssl.enable";
    private static final String KEYSTORE = "storm.zookeeper.ssl.keystore.path";

    @TempDir
    Path folder;

    @Test
    void theKeyIsTheHostsOrNone() throws IOException {
        assertThat(conf(Map.of(KEY, "/host"), Map.of(KEY, "/topology"))).containsEntry(KEY, "/host");
        assertThat(conf(Map.of(), Map.of(KEY, "/topology"))).doesNotContainKey(KEY);
    }

    @Test
    void aTopologyMayAskForTlsToZooKeeperButCannotTakeItAway() throws IOException {
        assertThat(conf(Map.of(TLS, true), Map.of(TLS, false, KEYSTORE, "/laptop.jks")))
                .containsEntry(TLS, true)
                .doesNotContainKey(KEYSTORE);
        assertThat(conf(Map.of(TLS, false), Map.of(TLS, true, KEYSTORE, "/own.jks")))
                .containsEntry(TLS, true)
                .containsEntry(KEYSTORE, "/own.jks");
    }

    @Test
    void onlyTheHostSaysWhichZooKeepersAreTrusted() throws IOException {
        Map<String, Object> topology = Map.of(
                "storm.zookeeper.servers", List.of("theirs"),
                "transactional.zookeeper.servers", List.of("theirs"),
                "gale.zookeeper.trusted.servers", List.of("theirs:2181"));
        Map<String, Object> host = Map.of(
                "storm.zookeeper.servers", List.of("ours"),
                "transactional.zookeeper.servers", List.of("progress"),
                "gale.zookeeper.trusted.servers", List.of("more:2281"));

        assertThat(conf(host, topology))
                .containsEntry("gale.zookeeper.trusted.servers", List.of("ours:2181", "progress:2181", "more:2281"));
    }

    private Map<String, Object> conf(Map<String, Object> host, Map<String, Object> topology) throws IOException {
        Files.writeString(folder.resolve(WorkerLaunch.CONF_FILE), Json.write(topology));
        return new WorkerLaunch("t-1-1", "s", "host", "127.0.0.1", 6700, folder.toString(), "", Json.write(host))
                .readConf();
    }
}
