package io.gale.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrustedZooKeepersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            localhost:2181,127.0.0.2:2181 | localhost:2181,127.0.0.2:2181
            127.0.0.2:2181                | 127.0.0.2:2181
            127.0.0.1:2181                | 127.0.0.1:2181
            127.0.0.1:181                 | ''
            127.0.0.3:2181                | ''
            localhost:2181,127.0.0.3:2181 | localhost:2181
            """)
    void aServerIsTrustedUnderAnyOfItsNames(String servers, String trusted) {
        assertThat(String.join(",", TrustedZooKeepers.among(servers, List.of("localhost:2181", "127.0.0.2:2181"))))
                .isEqualTo(trusted);
    }
}
