package io.gale.client;

import static io.gale.client.RecordingNimbus.HOST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.config.ConfigException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.NimbusLeaderNotFoundException;
import org.junit.jupiter.api.Test;

class LeaderTest {
    @Test
    void aSeedThatDoesNotLeadSendsTheClientOn() throws Exception {
        try (RecordingNimbus seed = new RecordingNimbus();
                RecordingNimbus leader = new RecordingNimbus()) {
            seed.leaderPort = leader.port;

            NimbusClient.withConfiguredClient(nimbus -> nimbus.activate("t"), seed.address());

            assertThat(seed.calls).containsExactly("getLeader");
            assertThat(leader.calls).containsExactly("activate");
        }
    }

    @Test
    void anUnreachableNimbusIsOneLineWithTheAddressAndTheSettings() throws Exception {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(HOST, 0));
            int port = notListening.getLocalPort();
            Map<String, Object> conf = Map.of("nimbus.seeds", List.of(HOST), "nimbus.thrift.port", port);

            assertThatThrownBy(() -> NimbusClient.getConfiguredClient(conf))
                    .isInstanceOf(NimbusLeaderNotFoundException.class)
                    .hasMessageStartingWith("Cannot reach Nimbus at " + HOST + ":" + port + " (")
                    .hasMessageEndingWith("). Start it, or check nimbus.seeds and nimbus.thrift.port.")
                    .hasMessageNotContaining("Exception");
        }
    }

    @Test
    void aNimbusWithOnlyStormsCallsIsRefusedWhereGaleIsMeant() throws Exception {
        try (RecordingNimbus storms = new RecordingNimbus()) {
            assertThatThrownBy(() -> Leader.connectToGale(storms.address()))
                    .isInstanceOf(NimbusLeaderNotFoundException.class)
                    .hasMessageContainingAll(HOST + ":" + storms.port, "Apache Storm's", "nimbus.thrift.port");

            assertThat(storms.calls).containsExactly("getLeader");
        }
    }

    @Test
    void aCallWaitsNoLongerThanItsTimeout() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName(HOST));
                NimbusClient client = new NimbusClient(Map.of(), HOST, silent.getLocalPort(), 50)) {
            assertThatThrownBy(client.getClient()::getLeader).hasCauseInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void aRefusalShowsItsMessageAndReconnectingGoesOn() throws Exception {
        try (RecordingNimbus nimbus = new RecordingNimbus();
                NimbusClient client =
                        NimbusClient.Builder.withConf(nimbus.address()).build()) {
            nimbus.failures.put("activate", new NotAliveException("t is not alive"));
            assertThatThrownBy(() -> client.getClient().activate("t")).hasMessage("t is not alive");

            client.reconnect();
            client.getClient().deactivate("t");

            assertThat(nimbus.calls).containsExactly("getLeader", "activate", "getLeader", "deactivate");
        }
    }

    @Test
    void askingForTlsNeverGivesAPlainConnection() throws Exception {
        try (RecordingNimbus nimbus = new RecordingNimbus()) {
            assertThatThrownBy(() -> new NimbusClient(Map.of(), HOST, nimbus.port, null, null, true))
                    .isInstanceOf(ConfigException.class);
        }
    }

    @Test
    void theNewestOpenOverrideWins() throws Exception {
        try (RecordingNimbus outer = new RecordingNimbus();
                RecordingNimbus inner = new RecordingNimbus();
                var first = new NimbusClient.LocalOverride(outer.service)) {
            try (var second = new NimbusClient.LocalOverride(inner.service)) {
                NimbusClient.withConfiguredClient(nimbus -> nimbus.activate("t"));
            }
            NimbusClient.withConfiguredClient(nimbus -> nimbus.deactivate("t"));

            assertThat(inner.calls).containsExactly("activate");
            assertThat(outer.calls).containsExactly("deactivate");
        }
        assertThat(NimbusClient.isLocalOverride()).isFalse();
    }
}
