package io.gale.nimbus;

import static io.gale.cluster.Waits.await;
import static org.apache.storm.thrift.TApplicationException.INTERNAL_ERROR;
import static org.apache.storm.thrift.TApplicationException.PROTOCOL_ERROR;
import static org.apache.storm.thrift.TApplicationException.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.gale.blob.AccessText;
import io.gale.client.Endpoints;
import io.gale.cluster.Parts;
import io.gale.cluster.Ports;
import io.gale.config.ConfigFiles;
import io.gale.config.ConfigRules;
import io.gale.generated.Control;
import io.gale.generated.FileReference;
import io.gale.text.Json;
import io.gale.zookeeper.EmbeddedZooKeeper;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.thrift.TApplicationException;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** What one real Nimbus tells its clients, and what it logs meanwhile. */
class NimbusRepliesTest {
    private static final String SECRET = "hunter2";
    private static final SettableBlobMeta OPEN = new SettableBlobMeta(List.of());
    private static final Parts PARTS = new Parts();

    @TempDir
    static Path folder;

    private static Control.Client nimbus;

    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    private final List<ILoggingEvent> events = new CopyOnWriteArrayList<>();
    private final AppenderBase<ILoggingEvent> recorder = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            if (event.getThreadName().startsWith("nimbus")) {
                events.add(event);
            }
        }
    };

    @BeforeAll
    static void start() throws Exception {
        EmbeddedZooKeeper zooKeeper = PARTS.add(EmbeddedZooKeeper.start(folder.resolve("zookeeper"), 0));
        Map<String, Object> conf = Utils.merge(
                ConfigFiles.defaults(),
                Map.of(
                        "storm.zookeeper.servers", List.of("127.0.0.1"),
                        "storm.zookeeper.port", zooKeeper.port(),
                        "storm.local.dir", folder.toString(),
                        "nimbus.thrift.port", Ports.free(),
                        "ui.https.keystore.password", SECRET,
                        "worker.childopts", "-Xmx64m -Dsite.token=" + SECRET,
                        "db.password", SECRET));
        int port = PARTS.add(NimbusDaemon.start(conf)).port();
        nimbus = new Control.Client(
                PARTS.add(Endpoints.open(Map.of(), "localhost", port)).protocol());
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", () -> "x");
        await().ignoreExceptions().until(() -> nimbus.isTopologyNameAllowed("t"));
        nimbus.submitTopology("t", upload(), "{\"db.password\": \"its own\"}", builder.createTopology());
    }

    @AfterAll
    static void stop() {
        PARTS.close();
    }

    @BeforeEach
    void listen() {
        recorder.start();
        root.addAppender(recorder);
    }

    @AfterEach
    void stopListening() {
        root.detachAppender(recorder);
    }

    @Test
    void aRefusalIsNoErrorInTheLog() throws Exception {
        String finished = upload();

        assertRefused(() -> nimbus.getLogConfig("gone"), PROTOCOL_ERROR, "gone is not alive");
        assertRefused(() -> nimbus.debug("t", "nobody", true, 10), PROTOCOL_ERROR, "is not a component");
        assertRefused(() -> nimbus.rebalance("t", null), PROTOCOL_ERROR, "lacks its argument options");
        assertRefused(() -> nimbus.beginCreateBlob("a/b", OPEN), UNKNOWN, "not a valid blob key");
        assertRefused(() -> nimbus.downloadBlobChunk("old"), UNKNOWN, "has expired");
        assertRefused(() -> nimbus.finishFileUpload(finished), UNKNOWN, "has expired");
        assertThatThrownBy(() -> nimbus.activate("gone")).isInstanceOf(NotAliveException.class);

        assertThat(logged(Level.ERROR)).isEmpty();
    }

    @Test
    void noCallWithoutItsArgumentsIsAnErrorInTheLog() throws Exception {
        for (Method call : Control.Iface.class.getMethods()) {
            Object[] nullsAndZeros = Stream.of(call.getParameterTypes())
                    .map(type -> Array.get(Array.newInstance(type, 1), 0))
                    .toArray();
            try {
                call.invoke(nimbus, nullsAndZeros);
            } catch (InvocationTargetException e) {
                assertThat(e.getCause()).hasMessageContaining(call.getName() + " lacks its argument");
            }
        }

        assertThat(logged(Level.ERROR)).isEmpty();
    }

    @Test
    void aDiskThatTakesNothingIsAnErrorInTheLog() throws Exception {
        Path inbox = folder.resolve("gale/nimbus/inbox");
        Path away = Files.move(inbox, folder.resolve("away"));
        try {
            assertRefused(nimbus::beginFileUpload, UNKNOWN, "cannot store the upload");
        } finally {
            Files.move(away, inbox);
        }

        assertThat(logged(Level.ERROR)).singleElement().asString().contains(inbox.toString());
    }

    @Test
    void aFaultInACallIsAnErrorInTheLog() throws Exception {
        assertRefused(
                () -> nimbus.replicateFiles(List.of(new FileReference("no digest", 0))), INTERNAL_ERROR, "Its log");

        assertThat(logged(Level.ERROR)).containsExactly("The call replicateFiles failed");
    }

    @Test
    void noSettingsThatItGivesHoldItsSecrets() throws Exception {
        String own = nimbus.getNimbusConf();
        String ofTopology =
                nimbus.getTopologyConf(nimbus.getTopologySummaryByName("t").get_id());

        assertThat(List.of(own, ofTopology)).allSatisfy(json -> {
            assertThat(json).doesNotContain(SECRET);
            assertThat(Json.parseObject(json))
                    .containsEntry("worker.childopts", "-Xmx64m -Dsite.token=*****")
                    .containsEntry("storm.local.dir", folder.toString());
        });
        assertThat(Json.parseObject(ofTopology)).containsEntry("db.password", "its own");
    }

    @Test
    void accessRulesThatRestrictAreWarnedOfAndTheirEnforcementIsRefused() throws Exception {
        nimbus.finishBlobUpload(nimbus.beginCreateBlob("plain", null));
        nimbus.finishBlobUpload(nimbus.beginCreateBlob("open", rules("u:ada:r,o::rwa")));
        assertThat(logged(Level.WARN)).isEmpty();

        nimbus.finishBlobUpload(nimbus.beginCreateBlob("private", rules("u:ada:rwa")));
        nimbus.setBlobMeta("plain", rules("o::r"));

        assertThat(logged(Level.WARN))
                .satisfiesExactly(
                        line -> assertThat(line).contains("'private' are not enforced"),
                        line -> assertThat(line).contains("'plain' are not enforced"));
        assertThat(ConfigRules.problems(Map.of("storm.blobstore.acl.validation.enabled", true)))
                .hasSize(1);
    }

    private List<String> logged(Level level) {
        return events.stream()
                .filter(event -> event.getLevel().equals(level))
                .map(ILoggingEvent::getFormattedMessage)
                .toList();
    }

    private static void assertRefused(ThrowingCallable call, int type, String reason) {
        assertThatThrownBy(call)
                .hasMessageContaining(reason)
                .isInstanceOfSatisfying(
                        TApplicationException.class,
                        e -> assertThat(e.getType()).isEqualTo(type));
    }

    private static SettableBlobMeta rules(String text) {
        return new SettableBlobMeta(AccessText.parse(text));
    }

    private static String upload() throws TException {
        String token = nimbus.beginFileUpload();
        nimbus.finishFileUpload(token);
        return token;
    }
}
