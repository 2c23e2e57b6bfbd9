package io.gale.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gale.topology.TaskRange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RecordsTest {
    private static final String DIGEST = "0".repeat(64);

    /** Clusters hold records like this one, so every later release must read it. */
    private static final String FORMAT_1 = """
            {"submission":{"id":"t-1-9","name":"t","owner":"me","submittedAtMillis":9000,"taskCounts":{"s":2},
            "topology":{"sha256":"DIGEST","size":1},"conf":{"sha256":"DIGEST","size":1},
            "jars":[{"sha256":"DIGEST","size":1}]},"revision":4,"active":true,"killAtMillis":77,"shape":SHAPE,
            "rebalance":{"number":3,"shape":SHAPE,"waitSecs":5,"notes":["n"]},"assignment":PLACES,
            "handover":{"step":"RESUME","from":{"epoch":0,"workers":[]},"to":PLACES,"shape":SHAPE,"rebalance":3,
            "waitSecs":5,"notes":["n"],"pauseMillis":12},
            "logLevels":{"ROOT":{"level":"WARN","setAtMillis":8,"timeoutSecs":6}},"format":1}
            """.replace("\n", "")
            .replace("DIGEST", DIGEST)
            .replace("SHAPE", "{'workers':1,'executorCounts':{'s':1},'overrides':'{}','resources':{'s':{'cpu':1.5}}}")
            .replace(
                    "PLACES",
                    "{'epoch':2,'workers':[{'supervisorId':'a','host':'h','port':1,'heapMb':64,"
                            + "'executors':[{'first':1,'last':2}]}]}")
            .replace('\'', '"');

    @Test
    void readsAndWritesFormatOne() throws IOException {
        StoredFile file = new StoredFile(DIGEST, 1);
        Shape shape = new Shape(1, Map.of("s", 1), "{}", Map.of("s", Map.of("cpu", 1.5)));
        Assignment places =
                new Assignment(2, List.of(new AssignedWorker("a", "h", 1, 64, List.of(new TaskRange(1, 2)))));
        TopologyRecord record = new TopologyRecord(
                new Submission("t-1-9", "t", "me", 9_000, Map.of("s", 2), file, file, List.of(file)),
                4,
                true,
                77L,
                shape,
                new Rebalance(3, shape, 5, List.of("n")),
                places,
                Handover.begin(Assignment.NONE, places, shape, 3, 5, List.of("n"))
                        .resumedAfter(12),
                Map.of("ROOT", new TimedLevel("WARN", 8, 6)),
                null);

        assertThat(Records.read(FORMAT_1, TopologyRecord.class)).isEqualTo(record);
        assertThat(Records.write(record)).isEqualTo(FORMAT_1);
    }

    @Test
    void refusesALaterFormatByName() {
        assertThatThrownBy(() -> Records.read(FORMAT_1.replace("\"format\":1", "\"format\":2"), TopologyRecord.class))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("later release");
    }

    @Property(tries = 200, seed = "1")
    void carriesAnyTextAndBytes(@ForAll String text, @ForAll byte[] bytes) throws IOException {
        WorkerReport report = new WorkerReport(
                text, 1, null, ByteBuffer.wrap(bytes), List.of(new ErrorReport(text, text, text, 1, "h", 1)));

        assertThat(Records.read(Records.write(report), WorkerReport.class)).isEqualTo(report);
    }

    @Property(tries = 200, seed = "1")
    void refusesATornRecord(@ForAll int cut) {
        String torn = FORMAT_1.substring(0, Math.floorMod(cut, FORMAT_1.length()));

        assertThatThrownBy(() -> Records.read(torn, TopologyRecord.class)).isInstanceOf(IOException.class);
    }
}
