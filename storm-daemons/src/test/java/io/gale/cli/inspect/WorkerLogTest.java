package io.gale.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.generated.LogChunk;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.storm.thrift.TException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerLogTest {
    /** Several chunks of text in which most bytes are inside a character. */
    private static final List<String> MANY =
            IntStream.range(0, 3_000).mapToObj(n -> n + "語".repeat(n % 200)).toList();

    private byte[] file = new byte[0];
    private final WorkerLog log = new WorkerLog("host:6700", this::read);

    @Test
    void readsLinesThatSpanChunks() throws TException {
        write(String.join("\n", MANY) + "\n");

        assertThat(file.length).isGreaterThan(3 * WorkerLog.CHUNK_BYTES);
        assertThat(texts()).isEqualTo(MANY);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 10, 2_000, 3_000, 9_999})
    void startsTheGivenNumberOfLinesFromTheEnd(int count) throws TException {
        write(String.join("\n", MANY) + "\nunfinished");

        log.skipToLast(count);

        assertThat(texts()).isEqualTo(MANY.subList(Math.max(0, MANY.size() - count), MANY.size()));
    }

    @Test
    void holdsALineBackUntilItIsFinished() throws TException {
        write("one\ntw");
        assertThat(texts()).containsExactly("one");

        write("one\ntwo\r\n");
        assertThat(texts()).containsExactly("two");
    }

    @Test
    void goesOnFromTheStartOfAFileThatRolledOver() throws TException {
        write("a long first line\n");
        assertThat(texts()).hasSize(1);

        write("new\n");
        assertThat(texts()).containsExactly("new");
    }

    @Test
    void aStackTraceKeepsTheTimeOfItsEvent() throws TException {
        write("2026-01-02 03:04:05.678 failed\n\tat Bolt\n2026-01-02 03:04:06.000 next\n");

        assertThat(round())
                .extracting(WorkerLog.Line::time)
                .containsExactly("2026-01-02 03:04:05.678", "2026-01-02 03:04:05.678", "2026-01-02 03:04:06.000");
    }

    private void write(String content) {
        file = content.getBytes(UTF_8);
    }

    private List<String> texts() throws TException {
        return round().stream().map(WorkerLog.Line::text).toList();
    }

    private List<WorkerLog.Line> round() throws TException {
        log.beginRound();
        List<WorkerLog.Line> lines = new ArrayList<>();
        for (Optional<WorkerLog.Line> line = log.next(); line.isPresent(); line = log.next()) {
            lines.add(line.get());
        }
        return lines;
    }

    private LogChunk read(long offset, int length) {
        int from = (int) (offset > file.length ? 0 : offset < 0 ? Math.max(0, file.length + offset) : offset);
        byte[] part = Arrays.copyOfRange(file, from, Math.min(file.length, from + length));
        return new LogChunk(ByteBuffer.wrap(part), from, file.length);
    }
}
