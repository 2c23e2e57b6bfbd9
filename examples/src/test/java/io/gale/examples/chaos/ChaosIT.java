package io.gale.examples.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.examples.harness.Result;
import io.gale.examples.harness.TestCluster;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The chaos run's own command, kept short. */
class ChaosIT {
    @RegisterExtension
    static final TestCluster scratch = TestCluster.empty();

    /** With the default timeouts, so that a busy machine is not taken for a fault. */
    @Test
    void aShortRunOnLoopbackLosesNothing() {
        Result run = scratch.launch(chaos("--loopback", "--default-timeouts", "--faults=9", "--longest=1", "--seed=1"))
                .result();

        assertThat(run.succeeded().out()).contains("Faults: 9.", "PASSED with seed 1");
    }

    @Test
    void saysWhatItLacksForNamespaces() {
        ProcessBuilder withoutTools = chaos();
        withoutTools.environment().put("PATH", scratch.dir().toString());

        assertThat(scratch.launch(withoutTools).result().refusal())
                .containsAnyOf("needs root", "Not on the PATH: ip, ss, nft")
                .contains("--loopback");
    }

    private static ProcessBuilder chaos(String... args) {
        String classPath = String.join(
                File.pathSeparator,
                "examples/target/test-classes",
                "storm-daemons/target/lib/api/*",
                "storm-daemons/target/lib/engine/*");
        List<String> words = new ArrayList<>(List.of(Shell.JAVA));
        words.addAll(Daemon.SMALL_JVM);
        words.addAll(List.of("-cp", classPath, Chaos.class.getName()));
        words.addAll(List.of(args));
        return new ProcessBuilder(words).directory(TestCluster.HOME.toFile());
    }
}
