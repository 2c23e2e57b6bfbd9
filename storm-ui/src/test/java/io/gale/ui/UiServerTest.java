package io.gale.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.config.ConfigException;
import io.gale.config.Exposure;
import io.gale.ui.access.Gate;
import java.io.IOException;
import java.net.BindException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UiServerTest {
    @Test
    void itStaysOnLoopbackWhereTheOtherDaemonsDoNot() throws IOException {
        try (UiServer ui = UiServer.start(Map.of("nimbus.seeds", "192.0.2.1", Exposure.TRUSTED, true), 0)) {
            assertThat(ui.address()).hasHost("127.0.0.1");
        }
    }

    @Test
    void theNetworkNeedsTrust() {
        assertThatThrownBy(() -> UiServer.start(Map.of("ui.host", "0.0.0.0"), 0))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll("ui.host", Exposure.TRUSTED);
    }

    @Test
    void withActionsOffItOnlyShows() throws IOException {
        try (UiServer ui = UiServer.start(Map.of(Gate.ACTIONS_ENABLED, false), 0)) {
            assertThat(Client.plain(ui).send(Client.READ).status()).isEqualTo(200);
            assertThat(Client.plain(ui).send("POST /api/v1/topology/x/kill").text())
                    .startsWith("HTTP/1.1 403")
                    .contains(Gate.ACTIONS_ENABLED);
        }
    }

    @Test
    void aPortIsTakenUntilItsServerCloses() throws IOException {
        UiServer first = UiServer.start(Map.of(), 0);
        int samePort = first.address().getPort();
        try (first) {
            assertThatThrownBy(() -> UiServer.start(Map.of(), samePort))
                    .isInstanceOf(BindException.class)
                    .hasMessageContainingAll("127.0.0.1:" + first.address().getPort(), "ui.port");
        }
        try (UiServer second = UiServer.start(Map.of(), samePort)) {
            assertThat(second.address()).isEqualTo(first.address());
        }
    }
}
