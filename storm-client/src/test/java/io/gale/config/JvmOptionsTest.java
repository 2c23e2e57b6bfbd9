package io.gale.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
    private static final String FLAGS = " -Xmx1g  -XX:+UseConcMarkSweepGC\n-XX:MaxPermSize=1g -XX:+Mistyped -Da=-d64";

    @Test
    void onlyFlagsThatJavaHasRetiredAreLeftOut() {
        assertThat(JvmOptions.of(FLAGS)).containsExactly("-Xmx1g", "-XX:+Mistyped", "-Da=-d64");
        assertThat(JvmOptions.of(List.of("-Da=b c", "-XX:+UseParNewGC"))).containsExactly("-Da=b c");
        assertThat(JvmOptions.of(null)).isEmpty();
    }

    @Test
    void theWarningNamesThem() {
        assertThat(ConfigRules.withoutEffect(
                        Map.of("worker.childopts", FLAGS, "my.childopts", FLAGS, "ui.childopts", "-Xmx1g")))
                .containsExactly("-XX:+UseConcMarkSweepGC -XX:MaxPermSize=1g (in worker.childopts)");
    }
}
