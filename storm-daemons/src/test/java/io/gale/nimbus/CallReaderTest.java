package io.gale.nimbus;

import static io.gale.nimbus.CallReader.PIECE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CallReaderTest {
    private static final int BUDGET = 4 * PIECE_BYTES;
    private static final int LARGEST = BUDGET + PIECE_BYTES;

    private final CallReader reader = new CallReader(BUDGET);

    @Test
    void readsExactlyTheBytesOfOneCall() throws IOException {
        Random random = new Random(7);
        for (int round = 0; round < 100; round++) {
            byte[] sent = new byte[1 + random.nextInt(LARGEST)];
            random.nextBytes(sent);
            ByteArrayInputStream in = new ByteArrayInputStream(sent);
            try (CallReader.Call call = reader.read(in, sent.length - 1)) {
                assertThat(call.bytes()).isEqualTo(Arrays.copyOf(sent, sent.length - 1));
            }
            assertThat(in.available()).isOne();
        }
    }

    /** No JVM can make an array of this length. */
    @Test
    void aClaimedLengthIsNotAllocatedAndACallThatBreaksOffGivesItsShareBack() throws IOException {
        assertThatThrownBy(() -> read(LARGEST, Integer.MAX_VALUE)).isInstanceOf(EOFException.class);
        assertThat(read(LARGEST, LARGEST).bytes()).hasSize(LARGEST);
    }

    @Test
    void onlySmallCallsPassWhileTheBudgetIsUsedUp() throws IOException {
        CallReader.Call large = read(LARGEST, LARGEST);
        assertThatThrownBy(() -> read(LARGEST, PIECE_BYTES + 1)).isInstanceOf(CallReader.NoRoomException.class);
        assertThat(read(LARGEST, PIECE_BYTES).bytes()).hasSize(PIECE_BYTES);

        large.close();
        assertThat(read(LARGEST, LARGEST).bytes()).hasSize(LARGEST);
    }

    private CallReader.Call read(int sent, int claimed) throws IOException {
        return reader.read(new ByteArrayInputStream(new byte[sent]), claimed);
    }
}
