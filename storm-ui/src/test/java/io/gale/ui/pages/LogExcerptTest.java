package io.gale.ui.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.generated.LogChunk;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LogExcerptTest {
    private static final int PAGE = 200;

    @Test
    void pagingEitherWayShowsEachLineOnceAndWhole() {
        Random random = new Random(3);
        List<String> lines = IntStream.range(0, 500)
                .mapToObj(line -> "é".repeat(random.nextInt(40)))
                .toList();
        byte[] log = (String.join("\r\n", lines) + "\n").getBytes(UTF_8);

        List<String> forwards = new ArrayList<>();
        for (long from = 0; from < log.length; ) {
            LogExcerpt page = read(log, from, from + PAGE, true);
            forwards.addAll(texts(page));
            from = page.end();
        }
        List<String> backwards = new ArrayList<>();
        for (long to = log.length; to > 0; ) {
            LogExcerpt page = read(log, Math.max(0, to - PAGE), to, false);
            backwards.addAll(0, texts(page));
            to = page.start();
        }

        assertThat(forwards).isEqualTo(lines);
        assertThat(backwards).isEqualTo(lines);
    }

    @Test
    void aLineLongerThanAPageIsShownInPieces() {
        byte[] log = ("x".repeat(1000) + "\n").getBytes(UTF_8);

        assertThat(read(log, 0, PAGE, true).end()).isEqualTo(PAGE);
        assertThat(read(log, 801, 1001, false).start()).isEqualTo(801);
    }

    @Test
    void aTraceHasTheLevelOfItsEvent() {
        byte[] log = "2026 a [ERROR] bad\n\tat A.b\n2026 a [INFO] fine\n".getBytes(UTF_8);

        assertThat(read(log, 0, PAGE, true).lines())
                .extracting(LogExcerpt.Line::level)
                .containsExactly("error", "error", "info");
    }

    private static LogExcerpt read(byte[] log, long from, long to, boolean startsALine) {
        byte[] part = Arrays.copyOfRange(log, (int) from, (int) Math.min(to, log.length));
        return LogExcerpt.of(new LogChunk(ByteBuffer.wrap(part), from, log.length), startsALine);
    }

    private static List<String> texts(LogExcerpt page) {
        return page.lines().stream().map(LogExcerpt.Line::text).toList();
    }
}
