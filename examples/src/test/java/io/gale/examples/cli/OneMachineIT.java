package io.gale.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.Command;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.probe.Journal;
import io.gale.examples.probe.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The two commands that run a whole cluster. */
class OneMachineIT {
    @RegisterExtension
    static final TestCluster machine = TestCluster.empty();

    @Test
    void devRunsTopologiesAndCtrlCLeavesNoProcess() throws IOException, InterruptedException {
        Path journal = machine.dir().resolve("journal");
        ProcessBuilder builder = machine.builder("dev", "dev");
        // A build that runs in the background ignores SIGINT, and its children would too.
        builder.command().addAll(0, List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV"));
        Command dev = machine.launch(builder);
        dev.awaitOutput("is ready");
        machine.submit(Probe.class, "probe", journal, 100);
        await().until(() -> Journal.read(journal, "acked").size() == 100);
        List<ProcessHandle> workers = machine.workers();
        assertThat(workers).hasSize(2);

        new ProcessBuilder("bash", "-c", "kill -INT " + dev.process().pid())
                .start()
                .waitFor();

        assertThat(dev.result().status()).isEqualTo(130);
        assertThat(workers).noneMatch(ProcessHandle::isAlive);
    }

    @Test
    void demoCountsExactlyOnTwoWorkersAndLeavesNothing() throws IOException {
        Path windows = machine.dir().resolve("from windows.txt");
        Files.writeString(windows, "\uFEFF" + "Café, café!\r\nВетер don’t\r\n".repeat(5_000));
        Files.writeString(machine.dir().resolve("other.txt"), "CAFE\u0301 風 don't");
        Path temporary = Files.createDirectory(machine.dir().resolve("temporary"));
        ProcessBuilder builder = machine.builder(TestCluster.CLIENT, "demo", windows, "../other.txt");
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("JDK_JAVA_OPTIONS", "'-Djava.io.tmpdir=" + temporary + "'");

        Command demo = machine.launch(builder);
        Set<ProcessHandle> workers = new HashSet<>();
        await().until(() -> {
            demo.process()
                    .children()
                    .filter(child -> child.info().command().orElse("").endsWith("java"))
                    .forEach(workers::add);
            return !demo.process().isAlive();
        });

        assertThat(demo.result().succeeded().out()).startsWith("""
                             10001  café
                              5001  don't
                              5000  ветер
                                 1  風

                        20,003 words, 4 distinct, all acked in\
                        """).endsWith("words a second.\n");
        assertThat(workers).hasSize(2).noneMatch(ProcessHandle::isAlive);
        assertThat(temporary).isEmptyDirectory();
    }
}
