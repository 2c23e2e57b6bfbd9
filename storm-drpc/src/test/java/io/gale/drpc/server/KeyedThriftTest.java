package io.gale.drpc.server;

import static io.gale.drpc.server.TestServer.HOST;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.gale.client.Endpoints;
import io.gale.client.KeyMismatchException;
import io.gale.config.ConfigException;
import io.gale.drpc.Outcomes;
import io.gale.drpc.RequestSource;
import io.gale.drpc.ReturnInfo;
import io.gale.drpc.ServerAddress;
import io.gale.security.KeyFile;
import io.gale.security.Keyring;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.apache.storm.LocalDRPC;
import org.apache.storm.generated.DistributedRPCInvocations;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.utils.DRPCClient;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The two Thrift ports of a server that has a cluster's key. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KeyedThriftTest {
    private static final KeyFile OURS = KeyFile.of(Keys.OURS);
    private static final KeyFile OTHER = KeyFile.of(Keys.OTHER);

    @RegisterExtension
    final TestServer server = new TestServer();

    @RegisterExtension
    final TestServer plainServer = new TestServer();

    @TempDir
    private Path folder;

    @BeforeEach
    void giveTheServerAKey() throws IOException {
        server.with(Keyring.FILE, holding("server", OURS).get(Keyring.FILE));
    }

    @Test
    void aCallersCredentialAndTheClustersKeyBothCall() throws Exception {
        server.serve("twice", text -> text + text);
        String large = "é".repeat(300_000);

        assertThat(call(holding("caller", OURS.forCallers()), server, large)).isEqualTo(large + large);
        assertThat(call(holding("member", OURS), server, "a")).isEqualTo("aa");
    }

    @Test
    void aCallersCredentialCanNeitherFetchARequestNorAnswerIt() throws Exception {
        Map<String, Object> caller = holding("caller", OURS.forCallers());
        DistributedRPCInvocations.Client member = poller(holding("member", OURS));
        FutureTask<String> call = new FutureTask<>(() -> call(caller, server, "secret"));
        new Thread(call).start();
        await().atMost(Duration.ofSeconds(60)).until(() -> server.get().load().requests() == 1);

        assertThatThrownBy(() -> poller(caller).fetchRequest("twice")).isInstanceOf(KeyMismatchException.class);
        String id = member.fetchRequest("twice").get_request_id();
        assertThatThrownBy(() -> poller(caller).result(id, "forged")).isInstanceOf(KeyMismatchException.class);
        assertThatThrownBy(() -> poller(Map.of()).result(id, "forged")).hasMessageContaining("only TLS");
        member.result(id, "true");

        assertThat(call.get()).isEqualTo("true");
    }

    @Test
    void aCallerIsToldHowItsKeyDiffers() throws Exception {
        Map<String, Object> tooNew =
                holding("early", OURS.nextStep(() -> Keys.OTHER).forCallers());
        String large = "x".repeat(1 << 20);

        assertThatThrownBy(() -> call(Map.of(), server, large))
                .hasMessageContainingAll("only TLS", Keyring.FILE, "storm key caller");
        assertThatThrownBy(() -> call(holding("other", OTHER.forCallers()), server, large))
                .hasMessageContaining("has another key");
        assertThatThrownBy(() -> call(tooNew, server, large)).hasMessageContaining("does not take the key");
        assertThatThrownBy(() -> call(holding("caller", OURS.forCallers()), plainServer, large))
                .hasMessageContaining("seems to have no key");
        assertThat(server.get().load().requests()).isZero();
    }

    @Test
    void aSpoutReportsHowItsKeyDiffers() throws Exception {
        assertThat(mismatchOfSpout(Map.of(), server)).hasMessageContainingAll("'f'", "only TLS", "Copy the key");
        assertThat(mismatchOfSpout(holding("caller", OURS.forCallers()), server))
                .hasMessageContaining("caller's credential");
        assertThat(mismatchOfSpout(holding("other", OTHER), server)).hasMessageContaining("has another key");
        assertThat(mismatchOfSpout(holding("member", OURS), plainServer)).hasMessageContaining("seems to have no key");
    }

    @Test
    void aHostThatATupleNamesGetsNothingOfTheResultWithoutTheKey() throws Exception {
        CompletableFuture<IOException> receipt = new CompletableFuture<>();
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Outcomes outcomes = new Outcomes(holding("member", OURS))) {
            outcomes.answer(
                    new ReturnInfo("1", new ServerAddress(HOST, listener.getLocalPort())), "secret", receipt::complete);
            for (int attempt = 0; attempt < 3; attempt++) {
                try (Socket socket = listener.accept()) {
                    socket.shutdownOutput();
                    assertThat(new String(socket.getInputStream().readAllBytes(), ISO_8859_1))
                            .startsWith("\026\003")
                            .doesNotContain("secret");
                }
            }
            assertThat(receipt.get()).hasMessageContaining("Cannot reach the DRPC server");
        }
    }

    @Test
    void aReplacedKeyCutsOffTheOldCredentialAndNoCallOfARenewedOneFails() throws Exception {
        server.serve("twice", text -> text + text);
        int port = server.get().port();
        DRPCClient stale = server.closedLater(new DRPCClient(holding("stale", OURS.forCallers()), HOST, port));
        DRPCClient renewed = server.closedLater(new DRPCClient(holding("renewed", OURS.forCallers()), HOST, port));
        FutureTask<String> open = new FutureTask<>(() -> stale.execute("unserved", ""));
        new Thread(open).start();
        await().atMost(Duration.ofSeconds(60)).until(() -> server.get().load().requests() == 1);
        KeyFile added = OURS.nextStep(() -> Keys.OTHER);

        holding("server", added);
        holding("renewed", added.forCallers());
        assertThat(renewed.execute("twice", "a")).isEqualTo("aa");
        holding("server", OTHER);

        assertThatThrownBy(open::get).cause().isInstanceOf(TTransportException.class);
        assertThatThrownBy(() -> stale.execute("twice", "b")).hasMessageContaining("has another key");
        // The spout's connection had the old key too, and a request that it takes as it closes would fail.
        server.serve("new", text -> text);
        assertThat(renewed.execute("new", "c")).isEqualTo("c");
    }

    @Test
    void aServerDoesNotStartOnACallersCredential() throws IOException {
        Map<String, Object> credential = holding("caller", OURS.forCallers());

        assertThatThrownBy(() -> DrpcServer.start(credential))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("caller's credential");
    }

    @Test
    void aLocalServerReadsNoKey() throws Exception {
        Map<String, Object> conf =
                Map.of(Keyring.FILE, folder.resolve("missing").toString());
        try (LocalDRPC local = new LocalDRPC();
                DRPCClient.LocalOverride override = new DRPCClient.LocalOverride(local);
                RequestSource spout = RequestSource.open(
                        conf,
                        ServerAddress.local(local.getServiceId()),
                        "twice",
                        () -> {},
                        Throwable::printStackTrace);
                Outcomes outcomes = new Outcomes(conf)) {
            FutureTask<String> call = new FutureTask<>(() -> new DRPCClient(conf, HOST, 1).execute("twice", "a"));
            new Thread(call).start();
            spout.feed().request(1);
            String id = await().atMost(Duration.ofSeconds(60))
                    .until(spout.feed()::poll, Objects::nonNull)
                    .get_request_id();
            outcomes.answer(new ReturnInfo(id, spout.server()), "aa", trouble -> {});

            assertThat(call.get()).isEqualTo("aa");
        }
    }

    private Map<String, Object> holding(String holder, KeyFile key) throws IOException {
        return Map.of(
                Keyring.FILE, Keys.save(folder.resolve(holder), key).path().toString());
    }

    private static String call(Map<String, Object> conf, TestServer called, String argument) throws TException {
        try (DRPCClient client = new DRPCClient(conf, HOST, called.get().port())) {
            return client.execute("twice", argument);
        }
    }

    private DistributedRPCInvocations.Client poller(Map<String, Object> conf) throws TException {
        return new DistributedRPCInvocations.Client(
                server.closedLater(Endpoints.open(conf, HOST, server.get().invocationsPort()))
                        .protocol());
    }

    private static Throwable mismatchOfSpout(Map<String, Object> conf, TestServer served) throws Exception {
        CompletableFuture<Throwable> mismatch = new CompletableFuture<>();
        try (RequestSource spout = RequestSource.open(conf, served.address(), "f", () -> {}, mismatch::complete)) {
            Throwable told = mismatch.get();
            assertThat(spout.feed()).isNull();
            return told;
        }
    }
}
