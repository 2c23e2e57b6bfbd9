package io.gale.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExposureTest {
    @Test
    void theDefaultIsLoopbackEvenOnATrustedNetwork() {
        assertThat(Exposure.bindAddress(Map.of()).isLoopbackAddress()).isTrue();
        assertThat(Exposure.bindAddress(Map.of(Exposure.TRUSTED, true)).isLoopbackAddress())
                .isTrue();
    }

    @Test
    void aDaemonListensOnTheLoopbackAddressThatItAdvertises() {
        assertThat(Exposure.bindAddress(Map.of("storm.local.hostname", "127.0.1.1"))
                        .getHostAddress())
                .isEqualTo("127.0.1.1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"storm.local.hostname", "nimbus.seeds", "drpc.servers", "ui.host"})
    void anotherHostNeedsAKeyOrATrustedNetwork(String key) {
        assertThatThrownBy(() -> Exposure.bindAddress(Map.of(key, "192.0.2.1")))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll(key, "192.0.2.1", Exposure.TRUSTED, "storm key create");
        assertThat(Exposure.bindAddress(Map.of(key, "192.0.2.1", KeyLocation.SETTING, "/etc/gale/cluster.key"))
                        .isAnyLocalAddress())
                .isTrue();
        assertThat(Exposure.bindAddress(Map.of(key, "192.0.2.1", Exposure.TRUSTED, true))
                        .isAnyLocalAddress())
                .isTrue();
    }
}
