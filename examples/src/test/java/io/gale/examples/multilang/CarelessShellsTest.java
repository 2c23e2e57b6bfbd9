package io.gale.examples.multilang;

import static io.gale.examples.multilang.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.examples.harness.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.spout.ShellSpout;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.ShellBolt;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A child ends with its task whatever the Java class does, though the JVM runs on. */
class CarelessShellsTest {
    private static final String SCRIPT = """
            echo $$ >> "$0"
            printf '{"pid": %s}\\nend\\n' $$
            while read -r line; do
                if [ "$line" = end ]; then printf '{"command": "sync"}\\nend\\n'; fi
            done
            """;

    private static volatile boolean spoutOpened;
    private static volatile boolean spoutClosed;

    @AutoClose
    private final Rig rig = new Rig();

    private final Path pids;

    CarelessShellsTest(@TempDir Path folder) throws Exception {
        pids = Files.createFile(folder.resolve("pids"));
    }

    @Test
    void aBoltThatThrowsAfterStartingItsChildLeavesNone() throws Exception {
        StormTopology topology = rig.withBolt();
        topology.get_bolts().get("shell").set_bolt_object(serialized(new Unprepared(pids)));
        rig.run(topology);

        rig.awaitError("not ready");

        await().until(() -> !isFirstChildRunning());
    }

    @Test
    void aSpoutThatOverridesCloseAndWhoseHookThrowsLeavesNone() throws Exception {
        StormTopology topology = rig.withBolt();
        topology.get_bolts().clear();
        topology.get_spouts().get("feeder").set_spout_object(serialized(new Forgetful(pids)));
        rig.run(topology);
        await().until(() -> spoutOpened);
        assertThat(isFirstChildRunning()).isTrue();

        rig.cluster.killTopologyWithOpts(Rig.NAME, LocalCluster.KILL_NOW);

        await().until(() -> spoutClosed && !isFirstChildRunning());
    }

    private boolean isFirstChildRunning() throws IOException {
        return ProcessHandle.of(Long.parseLong(Files.readAllLines(pids).get(0)))
                .filter(Processes::isRunning)
                .isPresent();
    }

    private static ComponentObject serialized(Object component) {
        return ComponentObject.serialized_java(Utils.javaSerialize(component));
    }

    private static final class Unprepared extends ShellBolt {
        private static final long serialVersionUID = 1L;

        Unprepared(Path pids) {
            super("sh", "-c", SCRIPT, pids.toString());
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            super.prepare(conf, context, collector);
            throw new IllegalStateException("not ready");
        }
    }

    private static final class Forgetful extends ShellSpout {
        private static final long serialVersionUID = 1L;

        Forgetful(Path pids) {
            super("sh", "-c", SCRIPT, pids.toString());
        }

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            context.addTaskHook(new BaseTaskHook() {
                @Override
                public void cleanup() {
                    throw new IllegalStateException("a broken hook");
                }
            });
            super.open(conf, context, collector);
            spoutOpened = true;
        }

        @Override
        public void close() {
            spoutClosed = true;
        }
    }
}
