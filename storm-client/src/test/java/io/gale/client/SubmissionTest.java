package io.gale.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.config.RestoreSystemProperties;
import io.gale.format.TopologyFormat;
import io.gale.topology.Sketch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.storm.ISubmitterHook;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SupervisorSummary;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.hooks.SubmitterHookException;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(RestoreSystemProperties.class)
class SubmissionTest {
    private final StormTopology topology =
            new Sketch().spout("s").bolt("b").input("s", "default").build();

    @TempDir
    Path folder;

    private RecordingNimbus nimbus;
    private Map<String, Object> conf;
    private Path jar;
    private Path dependency;

    @BeforeEach
    void startNimbus() throws Exception {
        nimbus = new RecordingNimbus();
        conf = nimbus.address();
        jar = randomFile("my topology.jar", 3_000_001);
        dependency = randomFile("library.jar", 600_000);
        System.setProperty("storm.jar", jar.toString());
        System.setProperty("storm.dependency.jars", dependency.toString());
    }

    @AfterEach
    void stopNimbus() {
        nimbus.close();
    }

    @Test
    void theJarsArriveWholeAndTheOptionsBeatTheCallersSettings() throws Exception {
        Files.writeString(folder.resolve("storm.yaml"), "my.secret: stays here");
        System.setProperty("storm.conf.dir", folder.toString());
        System.setProperty("storm.options", "topology.workers=2");
        conf.put("topology.workers", 1);
        conf.put("my.text", "Grüße \"世界\"");

        submit("words");

        assertThat(nimbus.submittedConf)
                .containsEntry("topology.workers", 2)
                .containsEntry("my.text", "Grüße \"世界\"")
                .doesNotContainKey("my.secret");
        assertThat(jar)
                .hasBinaryContent(nimbus.files.get(RecordingNimbus.JAR_TOKEN).toByteArray());
        String blob = nimbus.submittedTopology.get_dependency_jars().get(0);
        assertThat(dependency).hasBinaryContent(nimbus.files.get(blob).toByteArray());
    }

    @Test
    void whatNimbusHidesOfItsSettingsRefusesNoSubmit() throws Exception {
        nimbus.settings.put("topology.auto-credentials", List.of());
        nimbus.settings.put("topology.blobstore.map", Map.of("stop-tokens", Map.of()));

        submit("words");

        assertThat(nimbus.calls).contains("submitTopologyWithOpts");
    }

    @Test
    void whatIsRefusedIsRefusedWithStormsTypesBeforeAnyUpload() {
        assertThatIllegalArgumentException().isThrownBy(() -> submit("bad/name"));
        assertThatThrownBy(() -> submit(RecordingNimbus.TAKEN_NAME))
                .isExactlyInstanceOf(RuntimeException.class)
                .hasCauseInstanceOf(AlreadyAliveException.class)
                .hasMessageStartingWith("A topology named taken already exists");
        assertThatThrownBy(() -> StormSubmitter.submitTopology(
                        "t", conf, new Sketch().bolt("b").build()))
                .isInstanceOf(InvalidTopologyException.class);
        assertThatThrownBy(() -> StormSubmitter.submitTopology(
                        "t", conf, new Sketch().spout("__s").build()))
                .isExactlyInstanceOf(RuntimeException.class)
                .hasCauseInstanceOf(InvalidTopologyException.class);

        System.clearProperty("storm.jar");
        assertThatThrownBy(() -> submit("t")).hasMessageContaining("Submit with `storm jar`");
        System.setProperty("storm.jar", jar + ".missing");
        assertThatThrownBy(() -> submit("t")).hasMessageEndingWith(".missing does not exist");

        conf.put("topology.blobstore.map", Map.of("dictionary", Map.of()));
        assertThatThrownBy(() -> submit("t")).isInstanceOf(InvalidTopologyException.class);
        conf.put("topology.workers", "two");
        assertThatIllegalArgumentException().isThrownBy(() -> submit("t")).withMessageContaining("topology.workers");
        conf.put("my.array", new int[] {1});
        assertThatIllegalArgumentException().isThrownBy(() -> submit("t")).withMessageContaining("my.array");

        assertThat(nimbus.files).isEmpty();
    }

    @Test
    void aTopologyTooLargeForOneCallIsRefusedBeforeAnyUpload() {
        conf.put("my.table", "x".repeat(Endpoints.MAX_CALL_BYTES));

        assertThatThrownBy(() -> submit("t"))
                .hasCauseInstanceOf(InvalidTopologyException.class)
                .hasMessageContaining("16 MiB at most");

        assertThat(nimbus.files).isEmpty();
    }

    @Test
    void aRefusalByNimbusTakesTheBlobsBack() {
        nimbus.failures.put("submitTopologyWithOpts", new AlreadyAliveException("someone was quicker"));

        assertThatThrownBy(() -> submit("t")).hasMessage("someone was quicker");

        assertThat(nimbus.files).containsOnlyKeys(RecordingNimbus.JAR_TOKEN);
    }

    @Test
    void aFailedUploadTakesTheBlobsBack() {
        for (String failing : List.of("beginFileUpload", "uploadBlobChunk")) {
            nimbus.failures.put(failing, new AuthorizationException("no room"));

            assertThatThrownBy(() -> submit("t")).hasMessage("no room");

            assertThat(nimbus.files).isEmpty();
        }
    }

    @Test
    void theBlobsStayWhenTheTopologyMayBeRunning() {
        nimbus.failures.put("submitTopologyWithOpts", new TException("outcome unknown"));

        assertThatThrownBy(() -> submit("t")).hasCauseInstanceOf(TException.class);

        assertThat(nimbus.files).hasSize(2);
    }

    @Test
    void aLocalClusterNeedsNoJar() throws Exception {
        System.clearProperty("storm.jar");
        try (var override = new NimbusClient.LocalOverride(nimbus.service)) {
            StormSubmitter.submitTopology("t", Map.of("my.key", 1), topology);
        }

        assertThat(nimbus.submittedConf).isEqualTo(Map.of("my.key", 1, TopologyFormat.SETTING, TopologyFormat.CURRENT));
        assertThat(nimbus.files).isEmpty();
    }

    @Test
    void theHookRunsAfterTheSubmitAndItsFailureSaysSo() {
        conf.put("storm.topology.submission.notifier.plugin.class", "no.such.Hook");
        assertThatThrownBy(() -> submit("t")).hasMessageContaining("is not on the class path");
        assertThat(nimbus.submittedTopology).isNull();

        conf.put("storm.topology.submission.notifier.plugin.class", FailingHook.class.getName());
        assertThatThrownBy(() -> submit("t"))
                .isInstanceOf(SubmitterHookException.class)
                .hasMessageStartingWith("Topology t was submitted")
                .hasRootCauseMessage("told of t");
    }

    @Test
    void credentialsAreRefusedAndNotDropped() throws Exception {
        assertThat(StormSubmitter.pushCredentials("t", conf, Map.of())).isFalse();
        assertThatThrownBy(() -> StormSubmitter.pushCredentials("t", conf, Map.of("user", "secret")))
                .isInstanceOf(AuthorizationException.class);
    }

    @Test
    void eachSettingWithoutEffectIsNamedOnce() {
        Map<String, Object> own = Map.of("topology.message.timeout.secs", 5, "topology.producer.batch.size", 9);
        StormTopology tuned =
                new Sketch().spout("a").conf(own).bolt("b").conf(own).build();

        assertThat(SubmitWarnings.ignoredSettings(Map.of("topology.producer.batch.size", 100), tuned))
                .hasValue("These settings have no effect in Gale: topology.producer.batch.size,"
                        + " topology.message.timeout.secs (on a, b)");
        assertThat(SubmitWarnings.ignoredSettings(conf, topology)).isEmpty();
    }

    @Test
    void tooFewSlotsAreNamedOnlyIfTheTopologyCouldUseMore() {
        Map<String, Object> wide = Map.of("topology.workers", 8, "topology.acker.executors", 1);

        assertThat(SubmitWarnings.tooFewSlots("t", wide, topology, withFreeSlots(3)))
                .isEmpty();
        assertThat(SubmitWarnings.tooFewSlots("t", wide, topology, withFreeSlots(1))
                        .orElseThrow())
                .startsWith("Topology t asks for 3 workers, but only 1 slot is free.");
        assertThat(SubmitWarnings.tooFewSlots("t", Map.of(), topology, withFreeSlots(0))
                        .orElseThrow())
                .startsWith("Topology t asks for 1 worker, but no slot is free.");
    }

    private static ClusterSummary withFreeSlots(int free) {
        return new ClusterSummary(List.of(new SupervisorSummary("host", 1, 4, 4 - free, "node")), List.of(), List.of());
    }

    private void submit(String name) throws TException {
        StormSubmitter.submitTopology(name, conf, topology);
    }

    private Path randomFile(String name, int size) throws IOException {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return Files.write(folder.resolve(name), bytes);
    }

    public static final class FailingHook implements ISubmitterHook {
        @Override
        public void notify(TopologyInfo info, Map<String, Object> conf, StormTopology topology) {
            throw new IllegalStateException("told of " + info.get_name());
        }
    }
}
