package io.gale.nimbus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InboxTest {
    private static final Duration KEEP_FINISHED = Duration.ofHours(1);

    @TempDir
    Path folder;

    @Test
    void anUploadThatBrokeOffIsNoJarAndGoesBeforeOneThatWasNotUsed() throws IOException {
        try (Inbox inbox = new Inbox(folder, KEEP_FINISHED)) {
            String broken = begin(inbox);
            String unused = begin(inbox);
            inbox.finish(unused);
            assertThat(inbox.jar(broken)).isEmpty();

            inbox.expire(System.nanoTime() + Duration.ofMinutes(11).toNanos());
            assertThat(folder.toFile().list()).hasSize(1);
            assertThat(inbox.jar(unused)).isPresent();
            assertThatIOException().isThrownBy(() -> inbox.finish(broken)).withMessageContaining("Try again");

            inbox.expire(System.nanoTime() + KEEP_FINISHED.plusMinutes(1).toNanos());
            assertThat(folder).isEmptyDirectory();
        }
    }

    @Test
    void whatACrashLeftIsRemovedAtTheNextStart() throws IOException {
        try (Inbox crashed = new Inbox(folder, KEEP_FINISHED)) {
            String token = begin(crashed);

            try (Inbox restarted = new Inbox(folder, KEEP_FINISHED)) {
                assertThat(folder).isEmptyDirectory();
                assertThatIOException().isThrownBy(() -> restarted.finish(token));
            }
        }
    }

    private static String begin(Inbox inbox) throws IOException {
        String token = inbox.begin(null);
        inbox.append(token, ByteBuffer.allocate(100));
        return token;
    }
}
