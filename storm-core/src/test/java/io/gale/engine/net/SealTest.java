package io.gale.engine.net;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.gale.engine.Keys;
import io.gale.security.KeyFile;
import io.gale.security.Keyring;
import io.gale.security.Tls;
import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SealTest {
    @Test
    void aHandshakeThatTricklesEndsOnTimeWithNothingLetThrough(@TempDir Path folder) throws IOException {
        Keyring key = Keys.save(folder.resolve("key"), KeyFile.of(Keys.OURS));
        Seal dialling = Seal.dialling(key);
        EmbeddedChannel near = new EmbeddedChannel(dialling);
        EmbeddedChannel far = new EmbeddedChannel(Seal.accepting(key));
        ByteBuf opening = near.readOutbound();

        for (long second = 0; second < Tls.HANDSHAKE_TIMEOUT.toSeconds() && far.isOpen(); second++) {
            far.writeInbound(opening.readRetainedSlice(1));
            pass(far, 1);
        }
        pass(near, Tls.HANDSHAKE_TIMEOUT.toSeconds());

        assertThat(far.isOpen()).isFalse();
        assertThat(far.inboundMessages()).isEmpty();
        assertThat(near.isOpen()).isFalse();
        assertThat(dialling.mismatch(InetSocketAddress.createUnresolved("slow", 6700)))
                .isEmpty();
        opening.release();
    }

    private static void pass(EmbeddedChannel channel, long seconds) {
        channel.advanceTimeBy(seconds, SECONDS);
        channel.runPendingTasks();
    }
}
