package io.gale.ui.pages;

import static io.gale.ui.pages.LogDownload.PIECE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.gale.generated.LogChunk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogDownloadTest {
    private final Random random = new Random(5);
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @ParameterizedTest
    @ValueSource(ints = {0, PIECE_BYTES, PIECE_BYTES + 1, 3 * PIECE_BYTES})
    void aGrowingLogComesAsLongAsItWas(int size) throws IOException {
        byte[] grown = bytes(size + 100);
        byte[] asked = Arrays.copyOf(grown, size);

        LogDownload.copy(logOf(grown), logOf(asked).read(0, PIECE_BYTES), out);

        assertThat(out.toByteArray()).isEqualTo(asked);
    }

    @ParameterizedTest
    @ValueSource(ints = {PIECE_BYTES, 3 * PIECE_BYTES})
    void nothingOfAnotherFileThatGetsItsNameIsSent(int sizeOfOther) {
        LogChunk first = logOf(bytes(2 * PIECE_BYTES)).read(0, PIECE_BYTES);

        assertThatIOException().isThrownBy(() -> LogDownload.copy(logOf(bytes(sizeOfOther)), first, out));
        assertThat(out.size()).isEqualTo(PIECE_BYTES);
    }

    private byte[] bytes(int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return bytes;
    }

    private static LogDownload.Log logOf(byte[] file) {
        return (offset, length) -> {
            byte[] piece = Arrays.copyOfRange(file, (int) offset, (int) Math.min(file.length, offset + length));
            return new LogChunk(ByteBuffer.wrap(piece), offset, file.length);
        };
    }
}
