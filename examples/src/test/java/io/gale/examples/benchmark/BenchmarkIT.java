package io.gale.examples.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.gale.examples.harness.Result;
import io.gale.examples.harness.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BenchmarkIT {
    /** Lends its folder and its way of running commands. The benchmark starts a cluster of its own. */
    @RegisterExtension
    static final TestCluster shell = TestCluster.empty();

    @Test
    void measuresAWorkloadAndSetsItBesideSavedResults() throws IOException {
        Path results = shell.dir().resolve("results.tsv");
        Files.writeString(results, """
                Gale benchmark results, format 1
                STORM\tpipeline-tracked\tLEAN\t\tTuples/s\t0\tHIGHER\t1000.0
                STORM\tpipeline-tracked\tBATCH_100\t\tTuples/s\t0\tHIGHER\t2000.0
                """);

        Result run = benchmark("pipeline-tracked", "--warm-up", 0, "--measure", 1, "--results", results)
                .succeeded();

        assertThat(run.out())
                .containsPattern(
                        "\\| pipeline-tracked \\| Tuples/s \\| [\\d,.]+ \\| 2,000 \\| [\\d,.]+ \\| batch_100 \\|");
        assertThat(benchmark("--only", "none", "--results", results).succeeded().out())
                .isEqualTo(run.out());
    }

    @Test
    void leavesAFileOfAnotherFormatAlone() throws IOException {
        Path newer = Files.writeString(shell.dir().resolve("newer.tsv"), "Gale benchmark results, format 2\n");

        assertThat(benchmark("--results", newer).refusal()).contains("newer.tsv", "a newer Gale");
        assertThat(newer).hasContent("Gale benchmark results, format 2");
    }

    private static Result benchmark(Object... args) {
        ProcessBuilder command = shell.builder(TestCluster.CLIENT, args);
        command.command().set(0, TestCluster.HOME.resolve("examples/benchmark").toString());
        return shell.launch(command).result();
    }
}
