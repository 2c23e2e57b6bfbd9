package io.gale.examples.multilang;

import static io.gale.examples.multilang.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.examples.harness.Processes;
import io.gale.examples.harness.Programs;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.ShellComponent;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.multilang.ShellMsg;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.ShellLogHandler;
import org.apache.storm.utils.ShellProcess;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bolts in Python and Node.js, on Storm's published modules. */
class ShellBoltTest {
    private static final List<String> LOGGED = new CopyOnWriteArrayList<>();

    @AutoClose
    private final Rig rig = new Rig();

    private final Scripts scripts;

    public static final class Recorder implements ShellLogHandler {
        private String prefix;

        @Override
        public void setUpContext(Class<?> owner, ShellProcess process, TopologyContext context) {
            prefix = owner.getSimpleName() + " " + process.getComponentName();
        }

        @Override
        public void log(ShellMsg message) {
            LOGGED.add(prefix + " " + message.getLogLevel() + " " + message.getMsg());
        }
    }

    ShellBoltTest(@TempDir Path folder) throws Exception {
        scripts = new Scripts(folder);
    }

    @Test
    void valuesComeBackAsTheyWentDespiteStrayPrints() throws Exception {
        Object[] values = {
            "crème \"語\" 🌩\nend\n", 7, 1L << 40, 0.1 + 0.2, Double.NaN, true, Map.of("k", Arrays.asList(1, null))
        };
        rig.runBolt(scripts.python("""
                print("loading")
                class Main(storm.BasicBolt):
                    def process(self, given):
                        print({"got": 1}, end="")
                        storm.emit(given.values)
                """));
        rig.feed(values);

        assertThat(rig.awaitEmitted(values.length)).containsExactly(values);
        rig.awaitAck(true);
        assertThat(rig.errors()).isEmpty();
    }

    @Test
    void aNodeBoltGetsItsTaskIdsAndLongTextsIntact() throws Exception {
        String text = "語🌩".repeat(50_000);
        rig.runBolt(scripts.node("""
                class Main extends storm.BasicBolt {
                    process(given, done) {
                        this.emit({tuple: given.values, anchorTupleId: given.id}, tasks =>
                            this.emit({tuple: [tasks.length], anchorTupleId: given.id}, () => done()));
                    }
                }
                """));
        rig.feed(text);

        rig.awaitAck(text);
        assertThat(rig.emitted).containsExactly(text, 1);
    }

    @Test
    void itEmitsDirectlyFailsTuplesAndMayAckTwice() throws Exception {
        rig.runBolt(scripts.python("""
                class Main(storm.Bolt):
                    def initialize(self, conf, context):
                        self.sink = next(int(task) for task, name in context["task->component"].items() if name == "sink")
                    def process(self, given):
                        if given.values[0] == "bad":
                            storm.fail(given)
                            return
                        storm.emitDirect(self.sink, given.values, stream="direct", anchors=[given])
                        storm.ack(given)
                        storm.ack(given)
                """));
        rig.feed("good", "bad", "last");

        rig.awaitAck("last");
        await().until(() -> rig.verdicts.isFailed("bad") && rig.verdicts.isAcked("good"));
        assertThat(rig.emitted).containsExactly("good", "last");
        assertThat(rig.errors()).isEmpty();
    }

    @Test
    void logsErrorsAndMetricsReachTheirTakers() throws Exception {
        rig.conf.put(Config.TOPOLOGY_MULTILANG_LOG_HANDLER, Recorder.class.getName());
        rig.runBolt(scripts.python("""
                class Main(storm.BasicBolt):
                    def process(self, given):
                        storm.logWarn("careful")
                        storm.reportError("not quite right")
                        storm.rpcMetrics("count", 5)
                        storm.rpcMetrics("misspelt", 1)
                """));
        rig.feed(1);

        rig.awaitAck(1);
        assertThat(LOGGED).containsExactly("ShellBolt shell WARN careful");
        assertThat(Scripts.COUNT.getValueAndReset()).isEqualTo(5L);
        rig.awaitError("Shell Process Exception: not quite right");
        assertThat(rig.awaitError("'misspelt'")).contains("Register an IShellMetric");
    }

    @Test
    void aChildMayHoldMoreThanItsWindowAndNeverReadsFurtherAhead() throws Exception {
        rig.conf.put(Config.TOPOLOGY_SHELLBOLT_MAX_PENDING, 10);
        rig.runBolt(scripts.python("""
                read = 0
                def counting(read_message=storm.readMsg):
                    global read
                    message = read_message()
                    read += isinstance(message, dict) and message.get("stream") == "default"
                    return message
                storm.readMsg = counting

                class Main(storm.Bolt):
                    held = []
                    def process(self, given):
                        storm.emit([read - len(self.held)])
                        self.held.append(given)
                        if len(self.held) == 500:
                            for each in self.held:
                                storm.ack(each)
                """));
        rig.feed(IntStream.range(0, 500).boxed().toArray());

        rig.awaitAck(0);
        assertThat(rig.awaitEmitted(500))
                .allSatisfy(ahead -> assertThat((Integer) ahead).isBetween(1, 10));
    }

    @Test
    void aRebalanceWaitsForWhatTheChildHasYetToDo() throws Exception {
        rig.conf.setNumAckers(0);
        StormTopology topology = rig.withBolt(scripts.python("""
                class Main(storm.BasicBolt):
                    def process(self, given):
                        time.sleep(0.02)
                        storm.emit(given.values)
                """));
        topology.get_bolts().get("shell").get_common().set_json_conf("{\"topology.tasks\": 2}");
        rig.run(topology);
        Object[] numbers = IntStream.range(0, 100).boxed().toArray();
        rig.feed(numbers);
        rig.awaitAck(99);

        RebalanceOptions options = new RebalanceOptions();
        options.set_num_executors(Map.of("shell", 2));
        options.set_wait_secs(120);
        rig.cluster.rebalance(Rig.NAME, options);

        assertThat(rig.awaitEmitted(numbers.length)).containsExactlyInAnyOrder(numbers);
    }

    @Test
    void aShellComponentRunsAScriptFromTheClassPath() throws Exception {
        Programs.require("python3");
        StormTopology topology = rig.withBolt();
        topology.get_bolts()
                .get("shell")
                .set_bolt_object(ComponentObject.shell(new ShellComponent("python3", "factors.py")));
        topology.get_bolts()
                .get("shell")
                .get_common()
                .get_streams()
                .get("default")
                .add_to_output_fields("factors");
        rig.run(topology);
        rig.feed(12);

        assertThat(rig.awaitEmitted(1)).containsExactly(12);
        rig.awaitAck(12);
    }

    @Test
    void aChildThatDiesWhileIdleIsReportedAndReplaced() throws Exception {
        rig.runBolt(scripts.python("""
                class Main(storm.Bolt):
                    def process(self, given):
                        storm.ack(given)
                        if given.values[0] == "die":
                            subprocess.Popen(["sleep", "600"])  # It holds the pipes open.
                            for line in range(100):
                                print("line", line, file=sys.stderr, flush=True)
                            os._exit(7)
                """));
        rig.feed("die");

        assertThat(rig.awaitError("exited with code 7"))
                .contains("of 'shell' (python3 ", "stderr:\nline 80\n", "line 99")
                .doesNotContain("line 79");
        await().until(() -> {
            rig.feed("again");
            return rig.verdicts.isAcked("again");
        });
    }

    @Test
    void aChildThatHangsIsEnded() throws Exception {
        rig.conf.put(Config.TOPOLOGY_SUBPROCESS_TIMEOUT_SECS, 1);
        rig.runBolt(scripts.python("""
                import signal
                signal.signal(signal.SIGTERM, signal.SIG_IGN)
                print("waiting for a lock", file=sys.stderr, flush=True)
                class Main(storm.Bolt):
                    def initialize(self, conf, context):
                        time.sleep(600)
                """));

        assertThat(rig.awaitError("did not answer a heartbeat in 1 s"))
                .contains("ended with code 137", "waiting for a lock");
    }

    @Test
    void aScriptThatCannotStartSaysWhy() throws Exception {
        rig.runBolt(scripts.python("import no_such_module\n"));

        assertThat(rig.awaitError("exited with code 1")).contains("No module named 'no_such_module'");
    }

    @Test
    void aProgramThatIsNotThereIsNamed() throws Exception {
        rig.runBolt("no-such-interpreter");

        assertThat(rig.awaitError("The child of")).containsPattern("no-such-interpreter.*No such file");
    }

    @Test
    void anIdThatWasNeverGivenEndsTheChild() throws Exception {
        rig.runBolt(scripts.python("""
                class Main(storm.Bolt):
                    def initialize(self, conf, context):
                        storm.sendMsgToParent({"command": "emit", "tuple": [1], "anchors": ["made-up"]})
                """));

        assertThat(rig.awaitError("no tuple has the id made-up")).contains("was ended");
        assertThat(rig.emitted).isEmpty();
    }

    @Test
    void aChildAndItsOwnChildrenEndWithTheTopology() throws Exception {
        rig.runBolt(scripts.python("""
                class Main(storm.Bolt):
                    def initialize(self, conf, context):
                        storm.emit([os.getpid()])
                        storm.emit([subprocess.Popen(["sleep", "600"]).pid])
                        time.sleep(600)
                """));
        List<ProcessHandle> processes = rig.awaitEmitted(2).stream()
                .map(pid -> ProcessHandle.of((Integer) pid).orElseThrow())
                .toList();
        assertThat(processes).allMatch(Processes::isRunning);

        rig.cluster.killTopologyWithOpts(Rig.NAME, LocalCluster.KILL_NOW);

        await().until(() -> processes.stream().noneMatch(Processes::isRunning));
    }
}
