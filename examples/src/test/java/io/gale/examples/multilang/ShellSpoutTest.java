package io.gale.examples.multilang;

import static io.gale.examples.multilang.Rig.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.examples.harness.Processes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spouts in Python and Node.js, on Storm's published modules. */
class ShellSpoutTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final Scripts scripts;

    ShellSpoutTest(@TempDir Path folder) throws Exception {
        scripts = new Scripts(folder);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void itGetsItsAcksWithOrWithoutAckers(int ackers) throws Exception {
        rig.conf.setNumAckers(ackers);
        rig.runSpout(scripts.python("""
                class Main(storm.Spout):
                    left = []
                    def activate(self):
                        self.left = [1, "two", {"three": [3]}]
                    def nextTuple(self):
                        while self.left:
                            storm.emit(["sent"], id=self.left.pop())
                    def ack(self, id):
                        storm.emit([[id]])
                """));

        assertThat(rig.awaitEmitted(6))
                .containsExactlyInAnyOrder(
                        "sent", "sent", "sent", List.of(1), List.of("two"), List.of(Map.of("three", List.of(3))));
        assertThat(rig.errors()).isEmpty();
    }

    @Test
    void aNodeSpoutEmitsAtEachAck() throws Exception {
        rig.runSpout(scripts.node("""
                class Main extends storm.Spout {
                    due = [];
                    activate(done) {
                        this.due.push(1);
                        done();
                    }
                    nextTuple(done) {
                        const number = this.due.pop();
                        number ? this.emit({tuple: [number], id: number}, () => done()) : done();
                    }
                    ack(id, done) {
                        if (id < 5) this.due.push(id + 1);
                        done();
                    }
                }
                """));

        assertThat(rig.awaitEmitted(5)).containsExactly(1, 2, 3, 4, 5);
    }

    @Test
    void itMayWriteMoreToStandardErrorThanAPipeHolds() throws Exception {
        rig.runSpout(scripts.python("""
                class Main(storm.Spout):
                    def activate(self):
                        print("x" * 100_000, file=sys.stderr, flush=True)
                        storm.emit(["through"])
                """));

        assertThat(rig.awaitEmitted(1)).containsExactly("through");
        assertThat(rig.errors()).isEmpty();
    }

    @Test
    void anExceptionInTheScriptIsReportedWithItsTrace() throws Exception {
        rig.runSpout(scripts.python("""
                class Main(storm.Spout):
                    def nextTuple(self):
                        raise ValueError("no source")
                """));

        assertThat(rig.awaitError("Shell Process Exception")).contains("ValueError: no source");
        rig.awaitError("exited with code");
    }

    @Test
    void aReplyThatNeverEndsIsATimeout() throws Exception {
        rig.conf.put(Config.TOPOLOGY_SUBPROCESS_TIMEOUT_SECS, 1);
        rig.runSpout(scripts.python("""
                class Main(storm.Spout):
                    def nextTuple(self):
                        time.sleep(600)
                """));

        assertThat(rig.awaitError("did not answer 'next' with sync in 1 s")).contains("ended with code 143");
    }

    @Test
    void aLocalClusterHasTheTimeoutToo() throws Exception {
        rig.runSpout(scripts.python("""
                class Main(storm.Spout):
                    def initialize(self, conf, context):
                        storm.emit([conf["topology.subprocess.timeout.secs"]])
                """));

        assertThat(rig.awaitEmitted(1)).containsExactly(30);
    }

    @Test
    void aCommandOfABoltIsRefused() throws Exception {
        rig.runSpout(scripts.python("""
                class Main(storm.Spout):
                    def nextTuple(self):
                        storm.sendMsgToParent({"command": "ack", "id": "1"})
                """));

        assertThat(rig.awaitError("sent 'ack'")).contains("no command of a spout");
    }

    @Test
    void aChildThatHasNotAnsweredTheHandshakeEndsWithTheCluster(@TempDir Path folder) throws Exception {
        Path note = folder.resolve("pid");
        rig.runSpout("sh", "-c", "echo $$ > \"$0.draft\"; mv \"$0.draft\" \"$0\"; exec sleep 600", note.toString());
        await().until(() -> Files.exists(note));
        ProcessHandle child =
                ProcessHandle.of(Long.parseLong(Files.readString(note).strip())).orElseThrow();

        rig.close();

        await().until(() -> !Processes.isRunning(child));
    }
}
