package io.gale.examples.multilang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.gale.examples.harness.Jars;
import io.gale.examples.harness.Manual;
import io.gale.examples.harness.Processes;
import io.gale.examples.harness.Programs;
import io.gale.examples.harness.TestCluster;
import io.gale.examples.harness.UserBuild;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The code of docs/multilang.md, and children on a cluster of real processes. */
class MultilangIT {
    private static final String PAGE = "multilang.md";

    private static final String TOPOLOGY = """
            import java.util.*;
            import org.apache.storm.*;
            import org.apache.storm.task.ShellBolt;
            import org.apache.storm.topology.*;

            public class Words {
                static class Stubborn extends ShellBolt implements IRichBolt {
                    Stubborn() { super("python3", "stubborn.py"); }
                    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
                    public Map<String, Object> getComponentConfiguration() { return null; }
                }

                public static void main(String[] args) throws Exception {
                    ArrayDeque<String> lines = new ArrayDeque<>(List.of("crème brûlée"));
                    TopologyBuilder builder = new TopologyBuilder();
                    builder.setSpout("lines", () -> lines.poll());
                    builder.setBolt("split", new SplitBolt()).shuffleGrouping("lines");
                    builder.setBolt("print", word -> System.out.println("word " + word.getString(0)))
                            .shuffleGrouping("split");
                    builder.setBolt("stubborn", new Stubborn());
                    Map<String, Object> conf = Map.of(Config.TOPOLOGY_SUBPROCESS_TIMEOUT_SECS, 600);
                    StormSubmitter.submitTopology("words", conf, builder.createTopology());
                }
            }
            """;

    /** Neither it nor its child notices that its input has ended. */
    private static final String STUBBORN = """
            import signal, storm, subprocess, sys, time

            class Stubborn(storm.Bolt):
                def initialize(self, conf, context):
                    signal.signal(signal.SIGTERM, signal.SIG_IGN)
                    subprocess.Popen(["sleep", "600"])
                    print("a stray line", flush=True)
                    print("a complaint", file=sys.stderr, flush=True)
                    storm.logWarn("dug in")
                    time.sleep(600)

            Stubborn().run()
            """;

    @RegisterExtension
    static final TestCluster cluster = TestCluster.standard();

    @BeforeAll
    static void needPython() {
        Programs.require("python3");
    }

    @Test
    void theExamplePrintsWhatTheManualShows() throws IOException {
        List<String> shown = Manual.code(PAGE, "console").lines().toList();
        assertThat(shown.get(0)).endsWith(FactorsTopology.class.getName() + " 12 2026");

        String printed = cluster.storm("jar", Jars.EXAMPLES, FactorsTopology.class.getName(), 12, 2026)
                .succeeded()
                .out();

        assertThat(printed.lines()).containsExactlyElementsOf(shown.subList(1, shown.size()));
    }

    @Test
    void theManualsBoltRunsAndNoChildOutlivesAKilledWorker() throws IOException {
        Path jar = new UserBuild(cluster.dir().resolve("words"), UserBuild.artifacts("multilang-python"))
                .source("SplitBolt", Manual.code(PAGE, "java"))
                .resource("resources/split.py", Manual.code(PAGE, "python"))
                .source("Words", TOPOLOGY)
                .resource("resources/stubborn.py", STUBBORN)
                .jar();
        cluster.storm("jar", jar, "Words").succeeded();
        await().untilAsserted(() -> assertThat(cluster.workerLogs("words"))
                .contains("word crème", "word brûlée")
                .contains("of 'stubborn' printed: a stray line", "of 'stubborn' wrote to stderr: a complaint")
                .containsPattern("\\[WARN] ShellLog pid:\\d+, name:stubborn dug in"));
        ProcessHandle worker = cluster.workers().get(0);
        List<ProcessHandle> children = worker.descendants().toList();
        assertThat(children)
                .anyMatch(child -> child.info().commandLine().orElse("").endsWith("sleep 600"));

        cluster.crash("supervisor"); // Or it would clear up after the worker.
        worker.destroyForcibly();

        await().until(() -> children.stream().noneMatch(Processes::isRunning));
    }
}
