package io.gale.drpc.server;

import static io.gale.drpc.server.TestServer.HOST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.gale.client.Endpoints;
import io.gale.drpc.Feed;
import io.gale.drpc.Limits;
import io.gale.drpc.Outcomes;
import io.gale.drpc.RequestSource;
import io.gale.drpc.ReturnInfo;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.storm.generated.DRPCExceptionType;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.DRPCRequest;
import org.apache.storm.generated.DistributedRPC;
import org.apache.storm.generated.DistributedRPCInvocations;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.utils.DRPCClient;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ThriftTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @BeforeAll
    static void waitPatiently() {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(60));
        Awaitility.setDefaultPollInterval(Duration.ofMillis(10));
    }

    @Test
    void concurrentCallersOfSeveralFunctionsGetTheirOwnAnswers() throws Exception {
        server.serve("shout", text -> text + "!");
        server.serve("ask", text -> text + "?");
        List<FutureTask<Void>> callers = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            DRPCClient client = server.client();
            String name = "Grüße 🌩 " + i + " ";
            FutureTask<Void> caller = new FutureTask<>(() -> {
                for (int n = 0; n < 100; n++) {
                    assertThat(client.execute("shout", name + n)).isEqualTo(name + n + "!");
                    assertThat(client.execute("ask", name + n)).isEqualTo(name + n + "?");
                }
                return null;
            });
            new Thread(caller).start();
            callers.add(caller);
        }
        for (Future<Void> caller : callers) {
            caller.get();
        }
        assertThat(server.get().load()).isEqualTo(new Broker.Load(0, 0, 2));
    }

    @Test
    void aBacklogOfTheLargestArgumentsReachesALateSpout() throws Exception {
        String largest = "x".repeat(1 << 20);
        List<Future<String>> calls = new ArrayList<>();
        for (int i = 0; i < 70; i++) {
            calls.add(call("echo", largest));
        }
        await().until(() -> server.get().load().requests() == 70);
        server.serve("echo", text -> text);
        for (Future<String> call : calls) {
            assertThat(call.get()).hasSameSizeAs(largest);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {(1 << 20) + 1, 20 << 20})
    void anArgumentOverTheLimitIsRefusedWithTheCauseAndTheConnectionLives(int length) throws Exception {
        server.serve("echo", text -> text);
        DistributedRPC.Client client = rawClient();
        assertThatThrownBy(() -> client.execute("echo", "x".repeat(length)))
                .isInstanceOf(DRPCExecutionException.class)
                .hasMessageContainingAll("1048576 bytes", "drpc.max_buffer_size");
        assertThat(client.execute("echo", "next")).isEqualTo("next");
    }

    @Test
    void theLongestResultArrivesAndALongerOneFailsItsRequest() throws Exception {
        server.serve("repeat", times -> "x".repeat(Integer.parseInt(times)));
        DRPCClient client = server.client();
        assertThatThrownBy(() -> client.execute("repeat", "" + (Limits.TEXT_BYTES + 1)))
                .hasMessageContaining("over the limit");
        assertThat(client.execute("repeat", "" + Limits.TEXT_BYTES)).hasSize(Limits.TEXT_BYTES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "474554202f20485454502f312e310d0a0d0a", // an HTTP request
                "7fffffff",
                "ffffffff",
                "00000000",
                "00000004deadbeef",
                "00000008800100017fffffff", // a method name of 2 GB
            })
    void strayBytesCloseOnlyTheirOwnConnection(String hex) throws Exception {
        server.serve("echo", text -> text);
        DRPCClient bystander = server.client();
        for (int port : List.of(server.get().port(), server.get().invocationsPort())) {
            try (Socket stray = new Socket(InetAddress.getLoopbackAddress(), port)) {
                stray.getOutputStream().write(HexFormat.of().parseHex(hex));
                assertThat(new String(stray.getInputStream().readAllBytes(), UTF_8))
                        .isEmpty();
            }
        }
        assertThat(bystander.execute("echo", "still here")).isEqualTo("still here");
    }

    @Test
    void aSpoutThatPollsIsServedAsInStorm() throws Exception {
        DistributedRPCInvocations.Client poller = server.poller();
        Future<String> answered = call("f", "one");
        DRPCRequest request = fetch(poller);
        assertThat(request.get_func_args()).isEqualTo("one");
        assertThat(poller.fetchRequest("f")).isEqualTo(new DRPCRequest("", ""));
        poller.result(request.get_request_id(), "first");
        poller.result(request.get_request_id(), "second");
        assertThat(answered.get()).isEqualTo("first");

        Future<String> failed = call("f", "two");
        poller.failRequest(fetch(poller).get_request_id());
        assertFails(failed, DRPCExceptionType.FAILED_REQUEST, "Request failed");

        Future<String> empty = call("f", "three");
        poller.result(fetch(poller).get_request_id(), null);
        assertFails(empty, DRPCExceptionType.INTERNAL_ERROR, "null");
    }

    @Test
    void pipelinedCallsAreAnsweredInTheirOrder() throws Exception {
        DistributedRPC.Client client = rawClient();
        DistributedRPC.Client reader = new DistributedRPC.Client(client.getInputProtocol()) {
            @Override
            public String recv_execute() throws TException {
                seqid_++;
                return super.recv_execute();
            }
        };
        client.send_execute("f", "a");
        client.send_execute("f", "b");
        DistributedRPCInvocations.Client poller = server.poller();
        DRPCRequest first = fetch(poller);
        poller.result(fetch(poller).get_request_id(), "B");
        poller.result(first.get_request_id(), "A");
        assertThat(List.of(reader.recv_execute(), reader.recv_execute())).containsExactly("A", "B");
    }

    @Test
    void aCallerThatGivesUpLeavesNothingAndItsNextCallGetsItsOwnAnswer() throws Exception {
        DRPCClient hasty =
                server.closedLater(new DRPCClient(Map.of(), HOST, server.get().port(), 50));
        assertThatThrownBy(() -> hasty.execute("echo", "abandoned")).isInstanceOf(TTransportException.class);
        await().until(() -> server.get().load().equals(new Broker.Load(0, 0, 0)));
        server.serve("echo", text -> text);
        assertThat(await().ignoreExceptions().until(() -> hasty.execute("echo", "next"), Objects::nonNull))
                .isEqualTo("next");
    }

    @Test
    void whatAPausedSpoutHasNotEmittedGoesToAnother() throws Exception {
        RequestSource paused = server.subscribe("f", () -> {});
        Feed feed = await().until(paused::feed, Objects::nonNull);
        feed.request(64);
        List<Future<String>> calls = List.of(call("f", "a"), call("f", "b"));
        await().until(() -> server.get().load().requests() == 2);
        feed.withdraw();
        server.serve("f", text -> "other");
        for (Future<String> call : calls) {
            assertThat(call.get()).isEqualTo("other");
        }
    }

    @Test
    void aCallFailsWhenTheSpoutThatTookItIsGone() throws Exception {
        RequestSource spout = server.subscribe("f", () -> {});
        Feed feed = await().until(spout::feed, Objects::nonNull);
        feed.request(1);
        Future<String> call = call("f", "x");
        await().until(feed::poll, Objects::nonNull);
        spout.close();
        assertFails(call, DRPCExceptionType.FAILED_REQUEST, "spout");
        await().until(() -> server.get().load().equals(new Broker.Load(0, 0, 0)));
    }

    @Test
    void afterARestartCallersAreToldAndEveryLinkComesBack() throws Exception {
        server.serve("echo", text -> text);
        DRPCClient client = server.client();
        assertThat(client.execute("echo", "before")).isEqualTo("before");
        Future<String> waiting = call("unserved", "x");
        await().until(() -> server.get().load().requests() == 1);

        server.get().close();
        assertFails(waiting, DRPCExceptionType.SERVER_SHUTDOWN, "Server Shutting Down");
        assertThatThrownBy(() -> client.execute("echo", "between")).isInstanceOf(TTransportException.class);
        server.start();
        assertThat(client.execute("echo", "after")).isEqualTo("after");
    }

    @Test
    void aResultForAServerThatIsDownIsReportedAsUndelivered() throws Exception {
        ReturnInfo request = new ReturnInfo("1", server.address());
        server.get().close();
        CompletableFuture<IOException> receipt = new CompletableFuture<>();
        server.closedLater(new Outcomes(Map.of())).answer(request, "late", receipt::complete);
        assertThat(receipt.get()).hasMessageContaining("Cannot reach the DRPC server " + request.server());
    }

    @Test
    void aTaskThatStopsStillDeliversTheResultsThatItHad() throws Exception {
        DistributedRPCInvocations.Client poller = server.poller();
        Future<String> call = call("f", "x");
        ReturnInfo request = new ReturnInfo(fetch(poller).get_request_id(), server.address());
        try (Outcomes outcomes = new Outcomes(Map.of())) {
            outcomes.answer(request, "last words", trouble -> {});
        }
        assertThat(call.get()).isEqualTo("last words");
    }

    @Test
    void aConfiguredClientSkipsServersThatAreDown() throws Exception {
        Map<String, Object> conf = Map.of(
                "drpc.servers",
                List.of("127.0.0.2", HOST, "127.0.0.3"),
                "drpc.port",
                server.get().port());
        assertThat(server.closedLater(DRPCClient.getConfiguredClient(conf)).getHost())
                .isEqualTo(HOST);
        assertThatThrownBy(() -> DRPCClient.getConfiguredClient(Map.of()))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("drpc.servers");
    }

    @Test
    void aTakenPortIsNamedWithItsSetting() {
        Map<String, Object> conf = Map.of("drpc.invocations.port", server.get().port());
        assertThatThrownBy(() -> DrpcServer.start(conf))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("port " + server.get().port(), "drpc.invocations.port");
    }

    @Test
    void goingBeyondLoopbackNeedsATrustedNetwork() {
        assertThatThrownBy(() -> DrpcServer.start(Map.of("drpc.servers", List.of("192.0.2.1"))))
                .hasMessageContainingAll("drpc.servers", "gale.network.trusted");
    }

    private Future<String> call(String function, String args) throws TException {
        DRPCClient client = server.client();
        FutureTask<String> call = new FutureTask<>(() -> client.execute(function, args));
        new Thread(call).start();
        return call;
    }

    /** Unlike DRPCClient, it would not hide a closed connection by making a new one. */
    private DistributedRPC.Client rawClient() throws TException {
        return new DistributedRPC.Client(
                server.closedLater(Endpoints.open(Map.of(), HOST, server.get().port()))
                        .protocol());
    }

    private static DRPCRequest fetch(DistributedRPCInvocations.Client poller) {
        return await().until(
                        () -> poller.fetchRequest("f"),
                        request -> !request.get_request_id().isEmpty());
    }

    private static void assertFails(Future<String> call, DRPCExceptionType type, String words) {
        assertThatThrownBy(call::get).cause().isInstanceOfSatisfying(DRPCExecutionException.class, failure -> {
            assertThat(failure.get_type()).isEqualTo(type);
            assertThat(failure.get_msg()).contains(words);
        });
    }
}
