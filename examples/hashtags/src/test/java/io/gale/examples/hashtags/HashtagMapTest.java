package io.gale.examples.hashtags;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HashtagMapTest {
    @ParameterizedTest
    @CsvSource({
        "cache, redis://cache:6379",
        "[::1]:7000, redis://[::1]:7000",
        "rediss://me:p%40ss@cache/2, rediss://me:p%40ss@cache:6379/2"
    })
    void completesTheAddressOfRedis(String given, String address) {
        assertThat(HashtagMap.address(given)).hasToString(address);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://:secret@cache", "redis://:secret word@cache", "redis://:secret@"})
    void refusesOthersWithoutShowingAPassword(String given) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HashtagMap.address(given))
                .withMessageNotContaining("secret");
    }
}
