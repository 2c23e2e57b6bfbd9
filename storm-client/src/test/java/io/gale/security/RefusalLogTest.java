package io.gale.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class RefusalLogTest {
    @Test
    void refusalsAreLoggedOnceAMinuteForAFewAddresses() {
        List<String> lines = new ArrayList<>();
        RefusalLog log = new RefusalLog(lines::add);
        for (int i = 0; i < 1_000; i++) {
            log.refused("127.0.0." + i / 10, "noise", i);
        }
        assertThat(lines).hasSize(RefusalLog.LINES_A_MINUTE);

        log.refused("127.0.0.1", "noise", TimeUnit.MINUTES.toNanos(1));
        assertThat(lines).last().asString().contains("127.0.0.1", "909");
    }
}
